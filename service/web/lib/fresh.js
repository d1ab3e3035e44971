// Keeps a screen current by short reads, which hold none of a browser's few connections.

const PAUSE_MS = 5000;
const HURRIED_PAUSE_MS = 1000;

/**
 * Calls `read` every few seconds while the tab is visible, and at once when it becomes so, one
 * call at a time. The first read is the caller's. It ends only by rejecting: with `signal`, or
 * with a refusal that trying again would not mend. While `isHurried()`, it reads more often.
 */
export async function keepFresh(read, signal, isHurried = () => false) {
  let due = Promise.withResolvers();
  const wake = () => (signal.aborted || !document.hidden) && due.resolve();
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", wake);
  for (;;) {
    signal.throwIfAborted();
    const timer = setTimeout(wake, isHurried() ? HURRIED_PAUSE_MS : PAUSE_MS);
    await due.promise;
    clearTimeout(timer);
    signal.throwIfAborted();
    due = Promise.withResolvers();
    try {
      await read();
    } catch (error) {
      if (!(error.isTemporary || error.status >= 500)) throw error;
    }
  }
}
