// The table's parts, put together and kept in step with one view.

import { el, fill } from "../lib/dom.js";
import { bindKeys, isUsingKeyboard } from "../lib/keys.js";
import { homeLink } from "../lib/routes.js";
import { setResumable } from "../lib/saved-games.js";
import { SEATS } from "../lib/seats.js";
import { saveForTab } from "../lib/storage.js";
import { shortLength, who } from "../lib/words.js";
import { Chat } from "../people/chat.js";
import { Board } from "../ui/board.js";
import { iconButton } from "../ui/controls.js";
import { announce } from "../ui/feedback.js";
import { openScoreSheet } from "../ui/score-sheet.js";
import { topBar } from "../ui/top-bar.js";
import { Dock } from "./dock.js";
import { GameResult } from "./game-result.js";
import { LastTrick } from "./last-trick.js";
import { explainRules, openMenu } from "./menu.js";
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
  /** Null for a spectator. */
  chat = null;

  #connected = [];
  #winner = null;
  #heading = el("h1");
  #details = el("p");
  #panel = el("div.panel-layer");
  #lastTrick = new LastTrick();
  #dock;
  #waitingRoom;
  #gameResult;
  #isPanelUnvisited = false;

  /** `puzzle` is what `puzzleOf` says of the game. */
  constructor({ game, feed, view, puzzle }, signal) {
    Object.assign(this, { game, feed, view, puzzle, signal });
    const speak = ({ seat, text }) => seat !== null && this.board.seat(seat).speak(text);
    if (view.you) this.chat = new Chat(game, view, speak, signal);
    this.#dock = new Dock(game, feed, signal);
    this.#waitingRoom = new WaitingRoom(game, signal);
    this.#gameResult = new GameResult(game, puzzle, signal);

    const showScores = () => openScoreSheet(game, this.view);
    const showRules = () => explainRules(this.view);
    const bar = topBar({
      back: { link: homeLink(), label: "Leave the table" },
      heading: [this.#heading, this.#details],
      tools: [
        this.chat?.button,
        iconButton("sheet", "Score sheet", showScores),
        iconButton("book", "How to play", showRules),
        iconButton("menu", "Menu", () => openMenu(game, this.view)),
      ],
    });
    this.board.element.append(this.#lastTrick.element);
    const room = el("div.room", this.board.element, this.#dock.element, this.#panel);
    if (this.chat) room.append(this.chat.element);
    this.element = el("section.table", bar, room);
    const keys = {
      s: showScores,
      "?": showRules,
      l: () => this.#lastTrick.open(),
      c: () => this.chat?.toggle(),
    };
    bindKeys(keys, signal);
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
    this.markWinner(null);
    for (const seat of SEATS) {
      this.board.seat(seat).holdFaceDown(seat === view.you?.seat ? 0 : view.seats[seat].cards_left);
    }
    this.#lastTrick.show(view, this.#bottom);
    this.#dock.show(view);
    this.chat?.show(view, this.#connected);
    this.#keepFocus();
    if (view.you) setResumable(view.id, view.end_reason === null && !hasResigned(view));
    this.#moveWaitingBot();
  }

  say(sentence) {
    this.#dock.say(sentence);
  }

  markWinner(winner) {
    this.#winner = winner;
    this.board.show(this.view, {
      bottom: this.#bottom,
      winner,
      heldAt: (card) => this.#dock.hand.button(card),
      standIns: this.standIns,
      connected: this.#connected,
    });
  }

  /** Presence is of now, so it does not wait for the events that are being presented. */
  showPresence(connected) {
    const { view } = this;
    connected.forEach((isHere, seat) => {
      const isNews = this.#connected[seat] === !isHere && isHere !== null;
      if (!isNews || seat === view.you?.seat || view.end_reason || view.hand_number === 0) return;
      announce(`${who(view, seat)} is ${isHere ? "connected" : "not connected"}.`);
    });
    this.#connected = connected;
    this.markWinner(this.#winner);
    this.chat?.show(view, connected);
    this.#waitingRoom.showPresence(connected);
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
      kind || (!(this.view.fixed_hands && hand > 0) && shortLength(this.view)),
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
    const focused = document.activeElement;
    if (document.querySelector("dialog[open]") || focused.closest(".chat")) return;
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
    if (mode !== "on_request" || this.view.paused || !you || !isDue || this.feed.upcoming) return;
    try {
      await this.game.moveBot(version);
    } catch (error) {
      if (error.status !== 409) throw error; // Another player's browser asked first.
    }
  }
}
