// Keyboard shortcuts.

import { settings } from "./settings.js";

let lastInput = null;
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => (lastInput = type), { capture: true });
}

/** Focus is moved for the player only while they use the keyboard. */
export const isUsingKeyboard = () => lastInput === "keydown";

/** `actions` maps `KeyboardEvent.key`, with letters in lower case, to functions. */
export function bindKeys(actions, signal) {
  const onKey = (event) => {
    const isCharacter = event.key.length === 1;
    const action = actions[isCharacter ? event.key.toLowerCase() : event.key];
    if (!action || belongsElsewhere(event)) return;
    if (isCharacter && event.key !== " " && !settings.letterKeys) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey, { signal });
}

function belongsElsewhere({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return true;
  if (target.matches("select, input:not([type=range])")) return true;
  return key === " " && target.matches("button, summary");
}
