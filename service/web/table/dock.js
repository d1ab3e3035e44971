// The player's side of the table: the prompt, the hand, and making a move.

import { theCards } from "../cards/card.js";
import { el, setAttributes } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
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
  /** The advice that was given for this choice. */
  #advice = null;
  #remark = null;
  /** The choice for which a move was sent. No further one is sent until the screen has moved on. */
  #answered = null;
  #isMoveSlow = false;

  #prompt = el("p.prompt");
  #countdown;
  #hintButton = button("Hint", () => this.#hint(), { iconName: "bulb" });
  #whyButton = button("Why?", () => this.#explain(), { iconName: "bulb" });
  #resumeButton = button("Resume", () => this.#game.setPaused(false), { kind: "primary" });
  #passButton = button("Pass", () => this.#pass(), { kind: "primary" });
  #returnButton = button("Take back", () => this.#takeSeatBack(), { kind: "primary" });

  constructor(game, feed, signal) {
    this.#game = game;
    this.#feed = feed;
    this.#resumeButton.hidden = true;
    this.#countdown = new Countdown(signal);
    this.element = el(
      "div.dock",
      el(
        "div.prompt-line",
        this.#countdown.element,
        this.#prompt,
        this.#resumeButton,
        this.#returnButton,
      ),
      this.hand.element,
      el("div.dock-actions", this.#passButton, this.#hintButton, this.#whyButton),
    );
    const keys = {
      h: () => (this.#advice?.detail ? this.#whyButton : this.#hintButton).click(),
      p: () => this.#passButton.click(),
      ArrowLeft: () => this.hand.moveFocus(-1),
      ArrowRight: () => this.hand.moveFocus(1),
    };
    bindKeys(keys, signal);
  }

  get #mayMove() {
    return isMyMove(this.#view) && choiceIn(this.#view) !== this.#answered;
  }

  show(view) {
    // Other seats' passes change the view, but not the choice that the player is making.
    const isNewChoice = choiceIn(view) !== choiceIn(this.#view);
    this.#view = view;
    if (isNewChoice) [this.#chosen, this.#advice] = [this.#keptPass(), null];
    if (isNewChoice) this.#isMoveSlow = false;
    if (isNewChoice || !isMyMove(view)) this.#remark = null;
    this.#draw();
    this.#offerToResume(view);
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
    const main = [this.#resumeButton, this.#returnButton].find(({ hidden }) => !hidden);
    if (main) main.focus({ preventScroll: true });
    else this.hand.focus();
  }

  async #offerToResume(view) {
    const isPaused = view.paused && !view.end_reason;
    if (!isPaused) {
      this.#resumeButton.hidden = true;
      return;
    }
    const { may_resume: mayResume } = await this.#game.rights();
    if (view === this.#view) this.#resumeButton.hidden = !mayResume;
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
      hinted: this.#advice?.cards ?? [],
      isChoosingPass,
    });
    const isPassReady = this.#mayMove && this.#chosen.length === PASS_SIZE;
    setAttributes(this.#passButton, {
      hidden: !isChoosingPass,
      "aria-disabled": `${!isPassReady}`,
    });
    const hasHints = isInPlay && !isBotPlayingForMe(view) && view.assistance !== "off";
    this.#whyButton.hidden = !hasHints || !this.#advice?.detail;
    setAttributes(this.#hintButton, {
      hidden: !hasHints || !this.#whyButton.hidden,
      "aria-disabled": `${!this.#mayMove}`,
    });
    this.#returnButton.hidden = !(isInPlay && isBotPlayingForMe(view)) || hasResigned(view);
  }

  async #choose(card) {
    const view = this.#view;
    if (choiceIn(view) === this.#answered) return;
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
    const choice = choiceIn(this.#view);
    this.#answered = choice;
    this.#remark = null;
    this.#draw();
    const timer = setTimeout(() => {
      if (choiceIn(this.#view) !== choice) return;
      this.#isMoveSlow = true;
      announce(SLOW_MOVE);
      this.#draw();
    }, SLOW_MOVE_MS);
    try {
      this.#feed.receive((await move()).events);
    } catch (error) {
      if (this.#answered === choice) this.#answered = null;
      if (this.#view.phase === "playing") this.#chosen = [];
      if (!["version_conflict", "paused"].includes(error.code)) throw error;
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
    const advice = await this.#game.hint();
    if (choiceIn(this.#view) !== asked) return;
    this.#advice = advice;
    announce(`Hint: ${theCards(advice.cards)}.`);
    this.say(advice.reason);
    this.hand.offerFocus(advice.cards[0]);
  }

  #explain() {
    const { cards, reason, detail } = this.#advice;
    openDialog(`Why ${theCards(cards)}?`, el("p", reason), el("p.quiet", detail));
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
