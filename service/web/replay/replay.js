// Where a replay stands: its step, whose eyes it is seen through, and whether it is playing.

import { replayLink } from "../lib/routes.js";
import { paced } from "../lib/time.js";
import { stepsOf } from "./steps.js";

const STEP_MS = 900;
const TRICK_END_MS = 1800;
const SHORTEST_STEP_MS = 120;

export class Replay {
  index = 0;
  /** The review's decisions, once they have arrived. */
  decisions = [];
  isPlaying = false;
  /** Whether to show, through one seat's eyes, what came after the step. */
  hasHindsight = false;
  /** Whether the step was chosen from a list, rather than stepped to. */
  wasChosen = false;

  #events;
  #listeners = [];
  #timer = null;

  /** `latest` is the game as it is now, and `eyes` a seat, or null to see every card. */
  static async open({ game, latest, hand, eyes }, signal) {
    const events = await game.events(hand.first_version, hand.last_version);
    return new Replay({ game, latest, hand, eyes, events }, signal);
  }

  constructor({ game, latest, hand, eyes, events }, signal) {
    Object.assign(this, { game, latest, hand, eyes });
    this.#events = events;
    this.steps = stepsOf(hand);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get step() {
    return this.steps[this.index];
  }

  /** The event that the step shows, with its `view`. */
  get event() {
    return this.#events[this.step.version - this.hand.first_version];
  }

  get view() {
    return this.event.view;
  }

  /** Through one seat's eyes, nothing is shown that it did not know at the step. */
  get hidesFuture() {
    return this.eyes !== null && !this.hasHindsight;
  }

  /** The game as far as the viewer may know it. */
  get known() {
    return this.hidesFuture ? this.view : this.latest;
  }

  get lastIndex() {
    return this.steps.length - 1;
  }

  /** It holds no token, so it is safe to share. */
  get link() {
    return replayLink(this.game.id, this.hand.hand_number, { move: this.index, seat: this.eyes });
  }

  /** The mistakes of the seats whose cards are seen, each with the `index` of its step. */
  get mistakes() {
    return this.decisions
      .filter(({ theme, seat }) => theme && this.seesHandOf(seat))
      .map((move) => ({ ...move, index: this.steps.findIndex(({ seq }) => seq === move.seq) }));
  }

  /** Those that the viewer may know of by now. */
  get costlyMoves() {
    return this.mistakes.filter(({ index }) => this.mayShow(index));
  }

  mayShow(index) {
    return !this.hidesFuture || index <= this.index;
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
    this.#show(index);
  }

  stepBy(distance) {
    this.seek(this.index + distance);
  }

  togglePlaying() {
    if (this.isPlaying) {
      this.#stop();
    } else {
      this.update({ isPlaying: true });
      this.#playFrom(this.index === this.lastIndex ? 0 : this.index + 1);
    }
  }

  #show(index) {
    this.update({ index: Math.max(0, Math.min(index, this.lastIndex)), wasChosen: false });
  }

  #playFrom(index) {
    this.#show(index);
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
}
