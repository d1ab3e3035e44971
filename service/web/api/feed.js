// A game's events, each with the view just after it, handed out as fast as the screen wants them.
// Every version has a view, so nothing here has to work out what an event does.

const MOST_EVENTS_BEHIND = 40;

export class Feed {
  #game;
  #version;
  #ended;
  #steps = [];
  #failure = null;
  #wake = () => {};

  constructor(game, view) {
    this.#game = game;
    this.#version = view.version;
    this.#ended = view.end_reason !== null;
    this.#follow().catch((error) => {
      this.#failure = error;
      this.#wake();
    });
  }

  /** The next event, if it has already arrived. */
  get upcoming() {
    return this.#steps[0]?.event;
  }

  /** Events come by long-poll and in the replies to moves. Whichever is first counts. */
  receive(events) {
    const fresh = events.filter((event) => event.seq > this.#version);
    if (fresh[0]?.seq !== this.#version + 1) return;
    const last = fresh.at(-1);
    this.#version = last.seq;
    this.#ended = last.type === "game_ended";
    if (this.#steps.length + fresh.length > MOST_EVENTS_BEHIND) {
      this.#steps = [this.#step({ seq: last.seq, type: "skipped_ahead" })];
    } else {
      this.#steps.push(...fresh.map((event) => this.#step(event)));
    }
    this.#wake();
  }

  /** Yields `{event, view}` until the game is over. */
  async *[Symbol.asyncIterator]() {
    while (this.#steps.length > 0 || !this.#ended) {
      if (this.#failure) throw this.#failure;
      const step = this.#steps.shift();
      if (step) yield { event: step.event, view: await step.view };
      else await new Promise((resolve) => (this.#wake = resolve));
    }
  }

  async #follow() {
    while (!this.#ended) this.receive(await this.#game.waitForEvents(this.#version));
  }

  #step(event) {
    const view = this.#game.viewAt(event.seq);
    view.catch(() => {}); // A failure counts when the step's turn comes, not before.
    return { event, view };
  }
}
