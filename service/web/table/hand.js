// The player's cards, each a button. Buttons outlive a redraw, so the focus stays where it was.

import { cardFace, cardName, inDisplayOrder } from "../cards/card.js";
import { el, setAttributes } from "../lib/dom.js";
import { isUsingKeyboard } from "../lib/keys.js";
import { animate, isAnimated } from "../lib/time.js";

const MOST_IN_A_PHONE_ROW = 7;

export class Hand {
  element = el("div.hand.fan", { role: "group", "aria-label": "Your hand", tabindex: -1 });
  #buttons = new Map();
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  button(card) {
    return this.#buttons.get(card);
  }

  show({ cards, playable, barred, received, chosen, hinted, isChoosingPass }) {
    this.#arrange(inDisplayOrder(cards));
    for (const [card, button] of this.#buttons) {
      const notes = [received.includes(card) && "passed to you", hinted.includes(card) && "hint"];
      setAttributes(button, {
        "aria-disabled": `${!playable.includes(card)}`,
        "aria-pressed": isChoosingPass && `${chosen.includes(card)}`,
        "aria-description": notes.filter(Boolean).join(", ") || null,
        "data-barred": barred.includes(card),
        "data-chosen": chosen.includes(card),
        "data-hinted": hinted.includes(card),
        "data-received": received.includes(card),
      });
    }
  }

  /** Goes round the cards that can be chosen, or round them all while none can. */
  moveFocus(direction) {
    const playable = this.#playable();
    const buttons = playable.length > 0 ? playable : [...this.element.children];
    const at = buttons.indexOf(document.activeElement);
    const next = at === -1 ? Math.min(direction, 0) : (at + direction) % buttons.length;
    buttons.at(next)?.focus();
  }

  /** Puts a keyboard player on `card`, or on the first playable one, unless they are elsewhere. */
  offerFocus(card) {
    const focused = document.activeElement;
    const isFree = focused.matches("body, main, .dock *");
    if (isUsingKeyboard() && isFree) (this.button(card) ?? this.#playable()[0])?.focus();
  }

  focus() {
    const card = isUsingKeyboard() && this.#playable()[0];
    (card || this.element).focus({ preventScroll: true });
  }

  shake(card) {
    const keyframes = [0, -5, 5, -3, 0].map((x) => ({ translate: `${x}px` }));
    animate(this.button(card), keyframes, { duration: 300 });
  }

  #playable() {
    return [...this.element.querySelectorAll('[aria-disabled="false"]')];
  }

  #arrange(cards) {
    if (cards.length === this.#buttons.size && cards.every((card) => this.button(card))) return;
    const before = this.#measure();
    for (const card of this.#buttons.keys()) {
      if (cards.includes(card)) continue;
      if (this.button(card) === document.activeElement) this.element.focus({ preventScroll: true });
      this.button(card).remove();
      this.#buttons.delete(card);
    }
    cards.forEach((card, index) => {
      if (!this.button(card))
        this.element.insertBefore(this.#add(card), this.element.children[index]);
      this.button(card).style.setProperty("--from-middle", index - (cards.length - 1) / 2);
    });
    const rows = Math.ceil(cards.length / MOST_IN_A_PHONE_ROW) || 1;
    this.element.style.setProperty("--phone-columns", Math.ceil(cards.length / rows));
    const after = this.#measure();
    cards.forEach((card, index) => {
      this.#slideIn(this.button(card), before.get(card), after.get(card), index);
    });
  }

  /** All at once, since each animation that starts would have the page laid out again. */
  #measure() {
    const buttons = isAnimated() ? [...this.#buttons] : [];
    return new Map(buttons.map(([card, button]) => [card, button.getBoundingClientRect()]));
  }

  #add(card) {
    const picture = el("span.slot-face", { "aria-hidden": "true" }, cardFace(card));
    const button = el("button.slot", { "data-card": card, "aria-label": cardName(card) }, picture);
    // The rest of a double tap, or a held key, could land on the next turn's card.
    button.addEventListener("click", ({ detail }) => {
      if (detail < 2 || button.hasAttribute("aria-pressed")) this.#onChoose(card);
    });
    button.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    this.#buttons.set(card, button);
    return button;
  }

  #slideIn(button, from, to, index) {
    if (!from) {
      const start = { translate: "0 -70px", opacity: 0, offset: 0 };
      animate(button, [start], { duration: 350, delay: index * 25 });
      return;
    }
    const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, offset: 0 };
    animate(button, [start], { duration: 250 });
  }
}
