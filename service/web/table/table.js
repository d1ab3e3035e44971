// The table's parts, put together and kept in step with one view.

import { el, fill } from "../lib/dom.js";
import { bindKeys, isUsingKeyboard } from "../lib/keys.js";
import { homeLink } from "../lib/routes.js";
import { setResumable } from "../lib/saved-games.js";
import { SEATS } from "../lib/seats.js";
import { saveForTab } from "../lib/storage.js";
import { Board } from "../ui/board.js";
import { iconButton } from "../ui/controls.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { openScoreSheet } from "../ui/score-sheet.js";
import { topBar } from "../ui/top-bar.js";
import { Dock } from "./dock.js";
import { GameResult } from "./game-result.js";
import { LastTrick } from "./last-trick.js";
import { openMenu } from "./menu.js";
import { hasResigned } from "./prompts.js";
import { handResult } from "./results.js";
import { WaitingRoom } from "./waiting-room.js";

export class Table {
  /** The view on the screen, which trails the server's while its events are presented. */
  view = null;
  shownAt = 0;
  /** The data of the latest `hand_scored` event seen. */
  lastScored = null;
  /** By seat, the level that is moving in place of a bot's own. */
  standIns = [];
  /** By seat, whether its player kept letting the time run out. */
  absentees = [];
  board = new Board();

  #heading = el("h1");
  #details = el("p");
  #panel = el("div.panel-layer");
  #lastTrick = new LastTrick();
  #dock;
  #waitingRoom;
  #gameResult;
  #isPanelUnvisited = false;

  /** `puzzle` is what `puzzleOf` says of the game. */
  constructor(game, feed, puzzle, signal) {
    Object.assign(this, { game, feed, puzzle, signal });
    this.#dock = new Dock(game, feed, signal);
    this.#waitingRoom = new WaitingRoom(game);
    this.#gameResult = new GameResult(game, puzzle);

    const showScores = () => openScoreSheet(game, this.view);
    const showRules = () =>
      openHowToPlay(this.view.rules, { isTournament: this.view.tournament_id !== null });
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
    // A dialog gives the focus back to what had it, which may have gone meanwhile.
    addEventListener("close", () => this.#keepFocus(), { capture: true, signal });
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
    const heldAt = (card) => this.#dock.hand.button(card);
    this.board.show(view, { bottom: this.#bottom, heldAt, standIns: this.standIns });
    for (const seat of SEATS) {
      this.board.seat(seat).holdFaceDown(seat === view.you?.seat ? 0 : view.seats[seat].cards_left);
    }
    this.#lastTrick.show(view, this.#bottom);
    this.#dock.show(view);
    this.#keepFocus();
    if (view.you) setResumable(view.id, view.end_reason === null && !hasResigned(view));
    this.#moveWaitingBot();
  }

  say(sentence) {
    this.#dock.say(sentence);
  }

  markWinner(winner) {
    this.board.show(this.view, { bottom: this.#bottom, winner, standIns: this.standIns });
  }

  /** Resolves when the player has seen the hand's result. */
  async showHandResult() {
    await new Promise((resolve) => {
      this.#setPanel(handResult(this.view, this.lastScored, resolve));
      this.#keepFocus();
    });
    if (!this.signal.aborted) saveForTab(`results-seen.${this.view.id}`, this.view.scores.length);
  }

  #showHeading() {
    const { hand_number: hand, rules, pass_direction: direction, dealing } = this.view;
    const { assistance, seats, tournament_id: tournament, rematch_of: rematch } = this.view;
    const limit = rules.max_hands && !this.puzzle ? ` of ${rules.max_hands}` : "";
    const undealt = rematch ? "Rematch" : "New table";
    this.#heading.textContent = hand > 0 ? `Hand ${hand}${limit}` : undealt;
    const kind = (tournament && "Tournament") || (this.puzzle && "Puzzle");
    const terms = seats[0].rating === null ? assistance === "off" && "no hints" : "rated";
    const details = [
      kind || `To ${rules.target_score}`,
      direction && (direction === "hold" ? "no pass" : `pass ${direction}`),
      !kind && dealing !== "random" && `${dealing} deal`,
      !kind && terms,
    ];
    this.#details.textContent = details.filter(Boolean).join(" · ");
  }

  #showPanel() {
    const { view } = this;
    if (view.phase === "waiting") this.#setPanel(this.#waitingRoom.show(view));
    else if (view.end_reason) this.#setPanel(this.#gameResult.show(view, this.lastScored));
    else this.#setPanel(null);
  }

  #setPanel(panel) {
    if (panel === this.#panel.firstChild) return;
    fill(this.#panel, panel);
    this.board.element.inert = this.#dock.element.inert = panel !== null;
    this.#isPanelUnvisited = panel !== null;
  }

  /** Moves the focus to a new panel, or back into play from something that has gone. */
  #keepFocus() {
    if (!this.view || document.querySelector("dialog[open]")) return;
    const focused = document.activeElement;
    const isLost = focused.matches("body, main") || focused.closest("[hidden], [inert], dialog");
    if (!isLost && !this.#isPanelUnvisited) return;
    this.#isPanelUnvisited = false;
    const panel = this.#panel.firstChild;
    const first = isUsingKeyboard() && panel?.querySelector("[data-first-focus]:not([hidden])");
    if (panel) (first || panel).focus({ preventScroll: true });
    else this.#dock.focus();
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
