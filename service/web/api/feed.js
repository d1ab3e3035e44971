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
  #fail = (error) => {
    this.#failure = error;
    this.#wake();
  };

  constructor(game, view) {
    this.#game = game;
    this.#version = view.version;
    this.#ended = view.end_reason !== null;
    this.#follow().catch(this.#fail);
  }

  /** The next event, if it has already arrived. */
  get upcoming() {
    return this.#steps[0];
  }

  /** Events come by long-poll and in the replies to moves. Whichever is first counts. */
  receive(events) {
    const fresh = events.filter((event) => event.seq > this.#version);
    if (fresh.length === 0) return;
    if (fresh[0].seq > this.#version + 1) {
      // The long-poll that would bring the missing ones may have hung.
      this.#poll().catch(this.#fail);
      return;
    }
    const last = fresh.at(-1);
    this.#version = last.seq;
    this.#ended = last.type === "game_ended";
    if (this.#steps.length + fresh.length > MOST_EVENTS_BEHIND) {
      this.#steps = [{ seq: last.seq, type: "skipped_ahead", view: last.view }];
    } else {
      this.#steps.push(...fresh);
    }
    this.#wake();
  }

  /** Yields `{event, view}` until the game is over. */
  async *[Symbol.asyncIterator]() {
    while (this.#steps.length > 0 || !this.#ended) {
      if (this.#failure) throw this.#failure;
      const event = this.#steps.shift();
      if (event) yield { event, view: event.view };
      else await new Promise((resolve) => (this.#wake = resolve));
    }
  }

  async #follow() {
    while (!this.#ended) await this.#poll();
  }

  async #poll() {
    this.receive(await this.#game.waitForEvents(this.#version));
  }
}
