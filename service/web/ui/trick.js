// The cards in the middle of the table, each in front of its player.

import { cardFace, cardName } from "../cards/card.js";
import { el, setAttributes } from "../lib/dom.js";
import { placeOf, playsOf } from "../lib/seats.js";
import { animate, isAnimated } from "../lib/time.js";
import { who } from "../lib/words.js";

const FLIGHT_MS = 320;
export const COLLECT_MS = 380;

export class Trick {
  #played = new Map();

  constructor(label) {
    this.element = el("div.trick", { role: "group", "aria-label": label });
  }

  /** A new card flies in from `originOf(play)`, an element, if that is given. */
  show(view, trick, bottom, originOf) {
    for (const [card, element] of this.#played) {
      if (trick.cards.includes(card)) continue;
      element.remove();
      this.#played.delete(card);
    }
    for (const play of playsOf(trick)) {
      const isNew = !this.#played.has(play.card);
      if (isNew) this.#played.set(play.card, playedCard(play.card));
      const element = this.#played.get(play.card);
      setAttributes(element, {
        "aria-label": `${who(view, play.seat)}: ${cardName(play.card)}`,
        "data-place": placeOf(play.seat, bottom),
        "data-won": play.seat === trick.winner,
      });
      if (!isNew) continue;
      this.element.append(element);
      if (originOf && isAnimated()) {
        const start = { translate: offset(element, originOf(play)), opacity: 0.4, offset: 0 };
        animate(element, [start, { opacity: 1, offset: 0.3 }], { duration: FLIGHT_MS });
      }
    }
  }

  collect(target) {
    if (!isAnimated()) return;
    for (const element of this.#played.values()) {
      const end = { translate: offset(element, target), scale: 0.4, opacity: 0 };
      animate(element, [end], { duration: COLLECT_MS, fill: "forwards" });
    }
  }
}

function playedCard(card) {
  const face = cardFace(card);
  face.setAttribute("aria-hidden", "true");
  return el("div.played", { role: "img" }, face);
}

function offset(element, target) {
  const [from, to] = [element, target].map((each) => each.getBoundingClientRect());
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}
