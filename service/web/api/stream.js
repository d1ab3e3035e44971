// A stream of server-sent events that mends itself. It is read with fetch, since an EventSource
// can neither send a header nor see a heartbeat.

import { sleep } from "../lib/time.js";
import { noteTrouble, reconnect, SERVER } from "./connection.js";
import { readReply, refusalIn } from "./http.js";
import { LOOK_AGAIN_MS, Place } from "./places.js";

const HEARTBEAT_SECONDS = 2;
const LONGEST_SILENCE_MS = 4000;
// What the server had waiting comes in one burst.
const END_OF_BURST_MS = 100;
const RETRY_MS = 300;

/**
 * `query()` is asked at each connection. `listeners` has a function for each name of a message,
 * where a plain one's is "message".
 * It ends only by rejecting: with `signal`, or with a refusal that trying again would not mend.
 */
export async function followStream(path, options, signal) {
  const done = new AbortController();
  const following = AbortSignal.any([signal, done.signal]);
  const place = new Place(following);
  try {
    for (;;) {
      const { isLost, refusal } = await listen(path, options, place, following);
      signal.throwIfAborted();
      if (refusal && !refusal.mayPass && !refusal.isTemporary) throw refusal;
      if (isLost || refusal) noteTrouble(place, true);
      if (isLost) await reconnect();
      else if (refusal) await sleep(refusal.retryAfter * 1000, following);
      else await (place.isHeld ? sleep(RETRY_MS, following) : place.standBy(following));
    }
  } finally {
    noteTrouble(place, false);
    done.abort();
  }
}

/** Resolves when the connection ends, to `{isLost, refusal}`. */
async function listen(path, { token, query, listeners }, place, signal) {
  const hangUp = new AbortController();
  const open = AbortSignal.any([signal, hangUp.signal]);
  let [silence, burst, isCaughtUp, hasGivenWay] = [null, null, false, false];
  const expectMore = (ms = LONGEST_SILENCE_MS) => {
    clearTimeout(silence);
    silence = setTimeout(() => hangUp.abort(), ms);
  };
  const giveWay = () => {
    hasGivenWay = isCaughtUp && !place.isHeld;
    if (hasGivenWay) hangUp.abort();
  };
  const catchUp = () => {
    isCaughtUp = true;
    giveWay();
  };
  place.addEventListener("change", giveWay, { signal: open });
  try {
    expectMore(LONGEST_SILENCE_MS - LOOK_AGAIN_MS.visible);
    const url = new URL(`v1/${path}`, SERVER);
    url.search = new URLSearchParams({ ...query(), heartbeat: HEARTBEAT_SECONDS });
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(url, { headers, cache: "no-store", signal: open }).catch(none);
    if (!response?.ok) {
      const reply = response && (await readReply(response).catch(none));
      const refusal = reply && refusalIn(reply);
      return { isLost: !refusal, refusal };
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (;;) {
      const chunk = await reader.read().catch(none);
      if (!chunk) return { isLost: !hasGivenWay };
      // One that closes before it has told anything would otherwise pass for live, again and again.
      if (chunk.done) return { isLost: burst === null };
      expectMore();
      const frames = (rest + chunk.value).split("\n\n");
      rest = frames.pop();
      for (const frame of frames.filter((each) => !each.startsWith("retry:"))) {
        noteTrouble(place, false);
        clearTimeout(burst);
        if (!isCaughtUp) burst = setTimeout(catchUp, END_OF_BURST_MS);
        const data = field(frame, "data");
        if (data) listeners[field(frame, "event") ?? "message"]?.(JSON.parse(data));
      }
    }
  } finally {
    clearTimeout(silence);
    clearTimeout(burst);
    hangUp.abort();
  }
}

const none = () => null;

function field(frame, name) {
  const line = frame.split("\n").find((each) => each.startsWith(`${name}: `));
  return line?.slice(name.length + 2);
}
