// The table's parts, put together and kept in step with one view.

import { el, fill } from "../lib/dom.js";
import { bindKeys, isUsingKeyboard } from "../lib/keys.js";
import { homeLink } from "../lib/routes.js";
import { setResumable } from "../lib/saved-games.js";
import { SEATS } from "../lib/seats.js";
import { Board } from "../ui/board.js";
import { iconButton } from "../ui/controls.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { openScoreSheet } from "../ui/score-sheet.js";
import { topBar } from "../ui/top-bar.js";
import { Dock } from "./dock.js";
import { LastTrick } from "./last-trick.js";
import { openMenu } from "./menu.js";
import { gameResult, handResult } from "./results.js";
import { WaitingRoom } from "./waiting-room.js";

export class Table {
  /** The view on the screen, which trails the server's while its events are presented. */
  view = null;
  shownAt = 0;
  /** The data of the latest `hand_scored` event seen. */
  lastScored = null;
  board = new Board();

  #heading = el("h1");
  #details = el("p");
  #panel = el("div.panel-layer");
  #lastTrick = new LastTrick();
  #dock;
  #waitingRoom;

  constructor(game, feed, signal) {
    Object.assign(this, { game, feed, signal });
    this.#dock = new Dock(game, feed, signal);
    this.#waitingRoom = new WaitingRoom(game);

    const showScores = () => openScoreSheet(game, this.view);
    const showRules = () => openHowToPlay(this.view.rules);
    const bar = topBar({
      back: { link: homeLink(), label: "Leave the table" },
      heading: [this.#heading, this.#details],
      tools: [
        iconButton("sheet", "Score sheet", showScores),
        iconButton("book", "How to play", showRules),
        iconButton("menu", "Menu", () => openMenu(game, this.view)),
      ],
    });
    this.board.element.append(this.#lastTrick.element);
    const room = el("div.room", this.board.element, this.#dock.element, this.#panel);
    this.element = el("section.table", bar, room);
    bindKeys({ s: showScores, "?": showRules, l: () => this.#lastTrick.open() }, signal);
  }

  get #bottom() {
    return this.view.you?.seat ?? 0;
  }

  show(view) {
    this.view = view;
    this.shownAt = performance.now();
    this.element.dataset.phase = view.phase;
    this.element.dataset.version = view.version;
    this.#showHeading();
    this.#showPanel();
    // The board first: a played card flies from where it still lies in the hand.
    this.board.show(view, { bottom: this.#bottom, heldAt: (card) => this.#dock.hand.button(card) });
    for (const seat of SEATS) {
      this.board.seat(seat).holdFaceDown(seat === view.you?.seat ? 0 : view.seats[seat].cards_left);
    }
    this.#lastTrick.show(view, this.#bottom);
    this.#dock.show(view);
    if (view.you) setResumable(view.id, view.end_reason === null);
    this.#moveWaitingBot();
  }

  say(sentence) {
    this.#dock.say(sentence);
  }

  markWinner(winner) {
    this.board.show(this.view, { bottom: this.#bottom, winner });
  }

  /** Resolves when the player has seen the hand's result. */
  showHandResult() {
    return new Promise((resolve) => {
      this.#setPanel(handResult(this.view, this.lastScored, resolve));
    });
  }

  #showHeading() {
    const { hand_number: hand, rules, pass_direction: direction, dealing } = this.view;
    this.#heading.textContent = hand > 0 ? `Hand ${hand}` : "New table";
    const details = [
      `To ${rules.target_score}`,
      direction && (direction === "hold" ? "no pass" : `pass ${direction}`),
      dealing !== "random" && `${dealing} deal`,
    ];
    this.#details.textContent = details.filter(Boolean).join(" · ");
  }

  #showPanel() {
    const { view } = this;
    if (view.phase === "waiting") this.#setPanel(this.#waitingRoom.show(view));
    else if (view.end_reason) this.#setPanel(gameResult(this.game, view, this.lastScored));
    else this.#setPanel(null);
  }

  #setPanel(panel) {
    if (panel === this.#panel.firstChild) return;
    fill(this.#panel, panel);
    this.board.element.inert = this.#dock.element.inert = panel !== null;
    const first = isUsingKeyboard() && panel?.querySelector("[data-first-focus]");
    (first || panel)?.focus({ preventScroll: true });
  }

  /** In a game made through the API, bots may move only when asked. */
  async #moveWaitingBot() {
    const { bot_mode: mode, you, awaiting, seats, version } = this.view;
    const isDue = awaiting.some((seat) => seats[seat].kind === "bot");
    if (mode !== "on_request" || !you || !isDue || this.feed.upcoming) return;
    try {
      await this.game.moveBot(version);
    } catch (error) {
      if (error.status !== 409) throw error; // Another player's browser asked first.
    }
  }
}
