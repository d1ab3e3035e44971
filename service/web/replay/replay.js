// Where a replay stands: its step, whose eyes it is seen through, and whether it is playing.

import { replayLink } from "../lib/routes.js";
import { paced } from "../lib/time.js";
import { stepsOf } from "./steps.js";

const STEP_MS = 900;
const TRICK_END_MS = 1800;
const SHORTEST_STEP_MS = 120;
/** The review's costs are estimates, and smaller ones than this are mostly noise. */
const COSTLY_POINTS = 1;

export class Replay {
  index = 0;
  /** The view of the step at `index`. */
  view = null;
  /** The review's decisions, once they have arrived. */
  decisions = [];
  isPlaying = false;

  #views = new Map();
  #listeners = [];
  #wanted = 0;
  #timer = null;

  /** `latest` is the game as it is now, and `eyes` a seat, or null to see every card. */
  constructor({ game, latest, hand, eyes }, signal) {
    Object.assign(this, { game, latest, hand, eyes });
    this.steps = stepsOf(hand);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get step() {
    return this.steps[this.index];
  }

  get lastIndex() {
    return this.steps.length - 1;
  }

  /** It holds no token, so it is safe to share. */
  get link() {
    return replayLink(this.game.id, this.hand.hand_number, { move: this.index, seat: this.eyes });
  }

  /** The costly moves that the viewer may know of, each with the `index` of its step. */
  get costlyMoves() {
    return this.decisions
      .filter(({ cost, seat }) => cost >= COSTLY_POINTS && this.seesHandOf(seat))
      .map((move) => ({ ...move, index: this.steps.findIndex(({ seq }) => seq === move.seq) }));
  }

  seesHandOf(seat) {
    return this.eyes === null || this.eyes === seat;
  }

  /** Calls `listener` now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  update(changes) {
    Object.assign(this, changes);
    for (const listener of this.#listeners) listener();
  }

  seek(index) {
    this.#stop();
    return this.#show(index);
  }

  stepBy(distance) {
    return this.seek(this.#wanted + distance);
  }

  togglePlaying() {
    if (this.isPlaying) {
      this.#stop();
    } else {
      this.update({ isPlaying: true });
      this.#playFrom(this.index === this.lastIndex ? 0 : this.index + 1);
    }
  }

  /** Fetches every step's view ahead of need, so that scrubbing does not wait. */
  async preload() {
    for (const step of this.steps) await this.#viewOf(step);
  }

  async #show(index) {
    const wanted = Math.max(0, Math.min(index, this.lastIndex));
    this.#wanted = wanted;
    const view = await this.#viewOf(this.steps[wanted]);
    if (this.#wanted === wanted) this.update({ index: wanted, view });
  }

  async #playFrom(index) {
    await this.#show(index);
    clearTimeout(this.#timer);
    if (this.index === this.lastIndex) this.#stop();
    if (!this.isPlaying) return;
    const stay = Math.max(SHORTEST_STEP_MS, paced(this.step.completes ? TRICK_END_MS : STEP_MS));
    this.#timer = setTimeout(() => this.#playFrom(this.index + 1), stay);
  }

  #stop() {
    clearTimeout(this.#timer);
    if (this.isPlaying) this.update({ isPlaying: false });
  }

  #viewOf({ version }) {
    if (!this.#views.has(version)) this.#views.set(version, this.game.viewAt(version));
    return this.#views.get(version);
  }
}
