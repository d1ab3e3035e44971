// Over HTTP/1.1 a browser has six connections to a server, for all its tabs together. So only the
// tabs that were used last hold one open, and the others look in briefly, again and again.

import { sleep } from "../lib/time.js";

export const LOOK_AGAIN_MS = { visible: 800, hidden: 5000 };
const MOST_HELD = 3;
// More than any time in milliseconds, so that every visible tab comes before every hidden one.
const VISIBLE_FIRST = 1e13;

/** One reader's claim to hold a connection. It sends `change` when `isHeld` may have changed. */
export class Place extends EventTarget {
  #channel = new BroadcastChannel("hearts.places");
  #id = Math.random();
  #rank = 0;
  // A tab that crashes stays in here, which costs only a place until this tab is next used.
  #ahead = new Set();

  constructor(signal) {
    super();
    signal.throwIfAborted();
    const claim = () => this.#claim();
    const leave = () => this.#channel.postMessage({ id: this.#id, rank: 0, isReply: true });
    for (const type of ["focus", "pageshow", "pointerdown", "keydown"]) {
      addEventListener(type, () => (type === "pageshow" || !this.isHeld) && claim(), { signal });
    }
    document.addEventListener("visibilitychange", claim, { signal });
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", () => {
      leave();
      this.#channel.close();
    });
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    claim();
  }

  get isHeld() {
    return this.#ahead.size < MOST_HELD;
  }

  /** The pause of a reader that has no place. Getting one ends it at once. */
  async standBy(signal) {
    const over = new AbortController();
    const waiting = AbortSignal.any([signal, over.signal]);
    this.addEventListener("change", () => this.isHeld && over.abort(), { signal: waiting });
    await sleep(LOOK_AGAIN_MS[document.visibilityState], waiting).catch(() => {});
    over.abort();
    signal.throwIfAborted();
  }

  #claim() {
    this.#rank = Date.now() + Math.random() + (document.hidden ? 0 : VISIBLE_FIRST);
    this.#ahead.clear();
    this.#channel.postMessage({ id: this.#id, rank: this.#rank, isReply: false });
    this.dispatchEvent(new Event("change"));
  }

  #hear({ id, rank, isReply }) {
    if (rank > this.#rank) this.#ahead.add(id);
    else this.#ahead.delete(id);
    if (rank < this.#rank && !isReply) {
      this.#channel.postMessage({ id: this.#id, rank: this.#rank, isReply: true });
    }
    this.dispatchEvent(new Event("change"));
  }
}
