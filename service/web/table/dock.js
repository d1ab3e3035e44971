// The player's side of the table: the prompt, the hand, and making a move.

import { theCards } from "../cards/card.js";
import { el, setAttributes } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/feedback.js";
import { Countdown } from "./countdown.js";
import { Hand } from "./hand.js";
import { hasResigned, isBotPlayingForMe, isMyMove, promptFor, whyNot } from "./prompts.js";

const PASS_SIZE = 3;
const SLOW_MOVE_MS = 1500;
const SLOW_MOVE = "Sending your move. The connection is slow…";

export class Dock {
  hand = new Hand((card) => this.#choose(card));

  #game;
  #feed;
  #view = null;
  #chosen = [];
  #hinted = [];
  #remark = null;
  /** No further move is sent until the view of this version is on the screen. */
  #lockedUntil = 0;
  #isMoveSlow = false;

  #prompt = el("p.prompt");
  #countdown;
  #hintButton = button("Hint", () => this.#hint(), { iconName: "bulb" });
  #passButton = button("Pass", () => this.#pass(), { kind: "primary" });
  #returnButton = button("Take back", () => this.#takeSeatBack(), { kind: "primary" });

  constructor(game, feed, signal) {
    this.#game = game;
    this.#feed = feed;
    this.#countdown = new Countdown(signal);
    this.element = el(
      "div.dock",
      el("div.prompt-line", this.#countdown.element, this.#prompt, this.#returnButton),
      this.hand.element,
      el("div.dock-actions", this.#passButton, this.#hintButton),
    );
    const keys = {
      h: () => this.#hintButton.click(),
      p: () => this.#passButton.click(),
      ArrowLeft: () => this.hand.moveFocus(-1),
      ArrowRight: () => this.hand.moveFocus(1),
    };
    bindKeys(keys, signal);
  }

  get #mayMove() {
    return isMyMove(this.#view) && this.#view.version >= this.#lockedUntil;
  }

  show(view) {
    // Other seats' passes change the view, but not the choice that the player is making.
    const isNewChoice = choiceIn(view) !== choiceIn(this.#view);
    this.#view = view;
    if (isNewChoice) [this.#chosen, this.#hinted] = [this.#keptPass(), []];
    if (isNewChoice || !isMyMove(view)) this.#remark = null;
    this.#draw();
    this.#countdown.show(this.#feed.upcoming ? null : view.deadline);
    document.title = isMyMove(view) ? "Your turn · Hearts" : "Hearts";
    if (isNewChoice && isMyMove(view)) {
      announce(promptFor(view));
      this.hand.offerFocus();
    }
  }

  /** Stands in for the prompt until play moves on. */
  say(sentence) {
    this.#remark = sentence;
    announce(sentence);
    this.#draw();
  }

  /** The main button if there is one, and otherwise the hand. */
  focus() {
    if (this.#returnButton.hidden) this.hand.focus();
    else this.#returnButton.focus({ preventScroll: true });
  }

  #draw() {
    const view = this.#view;
    const isChoosingPass = isMyMove(view) && view.phase === "passing";
    const isInPlay = view.you !== null && view.end_reason === null && view.hand_number > 0;
    this.#prompt.textContent = this.#isMoveSlow ? SLOW_MOVE : (this.#remark ?? promptFor(view));
    this.#prompt.classList.toggle("working", this.#isMoveSlow);
    setAttributes(this.element, { "data-my-move": isMyMove(view), "data-seated": !!view.you });
    this.hand.show({
      cards: isInPlay ? view.you.cards : [],
      playable: this.#mayMove ? view.you.legal_cards : [],
      barred: isMyMove(view)
        ? view.you.cards.filter((card) => !view.you.legal_cards.includes(card))
        : [],
      received: view.tricks.length === 0 ? (view.you?.received ?? []) : [],
      chosen: this.#chosen,
      hinted: this.#hinted,
      isChoosingPass,
    });
    const isPassReady = this.#mayMove && this.#chosen.length === PASS_SIZE;
    setAttributes(this.#passButton, {
      hidden: !isChoosingPass,
      "aria-disabled": `${!isPassReady}`,
    });
    setAttributes(this.#hintButton, {
      hidden: !isInPlay || isBotPlayingForMe(view) || view.assistance === "off",
      "aria-disabled": `${!this.#mayMove}`,
    });
    this.#returnButton.hidden = !(isInPlay && isBotPlayingForMe(view)) || hasResigned(view);
  }

  async #choose(card) {
    const view = this.#view;
    if (view.version < this.#lockedUntil) return;
    if (!isMyMove(view) || !view.you.legal_cards.includes(card)) {
      this.hand.shake(card);
      this.say(whyNot(view));
    } else if (view.phase === "passing") {
      this.#toggleForPass(card);
    } else {
      this.#chosen = [card];
      await this.#send(() => this.#game.play(card, view.version));
    }
  }

  #toggleForPass(card) {
    const others = this.#chosen.filter((each) => each !== card);
    if (others.length === PASS_SIZE) {
      this.say("You have chosen three. Put one back to change your mind.");
      return;
    }
    this.#chosen = this.#chosen.includes(card) ? others : [...others, card];
    saveForTab("pass", { choice: passIn(this.#view), cards: this.#chosen });
    this.#remark = null;
    this.#draw();
  }

  /** The cards that were chosen for this pass before a reload. */
  #keptPass() {
    const view = this.#view;
    const kept = isMyMove(view) && view.phase === "passing" && loadForTab("pass", null);
    return kept?.choice === passIn(view) ? kept.cards : [];
  }

  async #pass() {
    if (!this.#mayMove || this.#view.phase !== "passing") return;
    if (this.#chosen.length < PASS_SIZE)
      this.say(`Choose ${PASS_SIZE - this.#chosen.length} more to pass.`);
    else await this.#send(() => this.#game.pass(this.#chosen, this.#view.version));
  }

  async #send(move) {
    this.#lockedUntil = Infinity;
    this.#remark = null;
    this.#draw();
    const timer = setTimeout(() => {
      this.#isMoveSlow = true;
      announce(SLOW_MOVE);
      this.#draw();
    }, SLOW_MOVE_MS);
    try {
      const { events } = await move();
      this.#lockedUntil = events[0].seq;
      this.#feed.receive(events);
    } catch (error) {
      this.#lockedUntil = 0;
      if (this.#view.phase === "playing") this.#chosen = [];
      if (error.code !== "version_conflict") throw error;
      this.say("The table changed before your move arrived.");
    } finally {
      clearTimeout(timer);
      this.#isMoveSlow = false;
      this.#draw();
    }
  }

  async #hint() {
    if (!this.#mayMove || this.#hintButton.hidden) return;
    const asked = choiceIn(this.#view);
    const { cards, reason } = await this.#game.hint();
    if (choiceIn(this.#view) !== asked) return;
    this.#hinted = cards;
    announce(`Hint: ${theCards(cards)}.`);
    this.say(reason);
    this.hand.offerFocus(cards[0]);
  }

  async #takeSeatBack() {
    await this.#game.changeSeat(this.#view.you.seat, { kind: "human" });
  }
}

function passIn(view) {
  return `${view.id} ${view.hand_number} ${view.you?.seat}`;
}

/** Differs between two views if the player faces another choice in them. */
function choiceIn(view) {
  return view && `${view.hand_number} ${view.you?.cards.length} ${view.phase} ${isMyMove(view)}`;
}
