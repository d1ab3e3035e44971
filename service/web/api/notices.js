// News of all of a player's games, over one stream. It is read with fetch, since an EventSource
// cannot send a header, and a player token does not belong in a URL.

import { sleep } from "../lib/time.js";
import { SERVER } from "./connection.js";

const RETRY_MS = 2000;
// The server sends a comment well within this, so a longer silence is a dead connection.
const LONGEST_SILENCE_MS = 45_000;

/**
 * Calls `onNotice` for each active game, then for whichever changes. After a break it calls
 * `onResume`, as a game may have ended meanwhile. It returns once the token no longer works.
 */
export async function followMyGames(token, { onNotice, onResume }, signal) {
  for (;;) {
    const status = await listen(token, onNotice, signal);
    if (status === 401) return;
    if (!document.hidden) await sleep(RETRY_MS * (0.5 + Math.random()), signal);
    while (document.hidden) await visibilityChange(signal);
    signal.throwIfAborted();
    await onResume();
  }
}

async function listen(token, onNotice, signal) {
  const hangUp = new AbortController();
  const stop = () => hangUp.abort();
  const ended = AbortSignal.any([signal, hangUp.signal]);
  // A browser has six connections for a server, which tabs in the background would use up.
  document.addEventListener("visibilitychange", stop, { signal: ended });
  let silence = setTimeout(stop, LONGEST_SILENCE_MS);
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(new URL("v1/me/stream", SERVER), { headers, signal: ended });
    if (!response.ok) return response.status;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(stop, LONGEST_SILENCE_MS);
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) onNotice(JSON.parse(line.slice(5)));
    }
  } catch {
    // A lost connection is made again.
  } finally {
    clearTimeout(silence);
    stop();
  }
  return null;
}

function visibilityChange(signal) {
  return new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { once: true, signal });
  });
}
