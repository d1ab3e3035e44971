// Whether the server can be reached, and waiting until it can.

import { sleep } from "../lib/time.js";

export const SERVER = new URL("../../", import.meta.url);

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const PROBE_TIMEOUT_MS = 3000;

let onChange = () => {};
let recovery = null;
const troubles = new Set();

export function watchConnection(listener) {
  onChange = listener;
  addEventListener("offline", reconnect);
}

/** The connection counts as lost while any `source`, such as a stream, is in trouble. */
export function noteTrouble(source, isInTrouble) {
  const before = troubles.size > 0;
  if (isInTrouble) troubles.add(source);
  else troubles.delete(source);
  if (troubles.size > 0 !== before) onChange(!before);
}

/** Resolves when the server answers again. All failed requests share the one wait. */
export function reconnect() {
  recovery ??= probeUntilReady();
  return recovery;
}

/** Resolves at once, unless the server is known to be out of reach. */
export async function whenConnected() {
  if (recovery || !navigator.onLine) await reconnect();
}

async function probeUntilReady() {
  noteTrouble("probe", true);
  let delay = FIRST_RETRY_MS;
  do {
    // Jitter keeps a restarted server's clients from all coming back at once.
    await sleep(delay * (0.75 + Math.random() / 2));
    delay = Math.min(delay * 1.5, LONGEST_RETRY_MS);
  } while (!(await isReady()));
  recovery = null;
  noteTrouble("probe", false);
}

function isReady() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
  return fetch(new URL("readyz", SERVER), options).then(
    (response) => response.ok,
    () => false,
  );
}
