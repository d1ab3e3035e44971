// A game's events, each with the view just after it, handed out as fast as the screen wants them.
// Every version has a view, so nothing here has to work out what an event does.

import { ApiError } from "./http.js";

const MOST_EVENTS_BEHIND = 40;

export class Feed {
  #game;
  #latest;
  #steps = [];
  #wake = () => {};

  constructor(game, view) {
    this.#game = game;
    this.#latest = view;
  }

  /** The next event, if it has already arrived. */
  get upcoming() {
    return this.#steps[0];
  }

  /**
   * Reads the game's stream, also past the game's end, until it rejects. `added` is for the
   * stream's `with`, and `listeners` has a function for each named event that this brings.
   */
  follow(added = [], listeners = {}) {
    const own = { message: (event) => this.receive([event]), view: (view) => this.#revise(view) };
    const query = () => ({
      after: this.#latest.version,
      head: this.#latest.updated_at,
      views: true,
      with: ["view", ...added],
    });
    return this.#game.follow(query, { ...own, ...listeners });
  }

  /** Events come by the stream and in the replies to moves. Whichever is first counts. */
  receive(events) {
    for (const event of events) {
      if (event.type === "history_changed") throw new ApiError({ status: 409, code: event.type });
      if (event.seq === this.#latest.version + 1) this.#add(event);
    }
  }

  /** Resolves to the next event once it has arrived, and leaves it to be handed out. */
  async peek() {
    while (!this.upcoming) await new Promise((resolve) => (this.#wake = resolve));
    return this.upcoming;
  }

  /** Yields `{event, view}` for ever. */
  async *[Symbol.asyncIterator]() {
    for (;;) {
      await this.peek();
      const event = this.#steps.shift();
      yield { event, view: event.view };
    }
  }

  #revise(view) {
    const isNews = JSON.stringify(view) !== JSON.stringify(this.#latest);
    if (isNews && view.version === this.#latest.version) this.#add({ type: "revised", view });
  }

  #add(event) {
    this.#latest = event.view;
    if (this.#steps.length < MOST_EVENTS_BEHIND) this.#steps.push(event);
    else this.#steps = [{ type: "skipped_ahead", view: event.view }];
    this.#wake();
  }
}
