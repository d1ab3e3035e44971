// Waiting, and motion at the player's chosen speed.

import { SPEEDS, settings } from "./settings.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** A duration at normal speed, scaled to the player's. */
export function paced(ms) {
  return ms * SPEEDS[settings.speed];
}

/** Time for the eye. A hidden tab has no use for it, and would fall behind. */
export async function pause(ms, signal) {
  if (paced(ms) > 0 && !document.hidden) await sleep(paced(ms), signal);
  signal.throwIfAborted();
}

/** Ask before measuring for an animation, as measuring makes the browser lay out the page. */
export const isAnimated = () => !reducedMotion.matches && paced(1) > 0;

export function animate(element, keyframes, { duration, delay = 0, fill = "backwards" }) {
  if (!isAnimated()) return;
  const easing = "cubic-bezier(0.2, 0.7, 0.3, 1)";
  element.animate(keyframes, { duration: paced(duration), delay: paced(delay), easing, fill });
}
