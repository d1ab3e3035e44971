// One place at the table: who sits there, their score, and the cards they hold.

import { cardBack, inDisplayOrder, plainFace } from "../cards/card.js";
import { el, fill, setAttributes } from "../lib/dom.js";
import { counted, initialOf, nameOf, number, signed } from "../lib/words.js";
import { profileButton } from "../people/name.js";
import { icon } from "./icons.js";
import { redraw } from "./lists.js";

const BUBBLE_MS = 5000;

export function avatar(view, seat) {
  const isOpen = view.seats[seat].kind === "open";
  const attributes = { "data-seat": isOpen ? "open" : seat, "aria-hidden": "true" };
  return el("span.avatar", attributes, isOpen ? "?" : initialOf(view, seat));
}

export class Seat {
  plate = el("div.plate");
  #fan = el("div.fan");
  #held = "";

  constructor(place) {
    this.element = el("div.seat", { role: "group", "data-place": place }, this.plate, this.#fan);
  }

  /**
   * `standIn` is the level that last moved in place of the seat's own, if one did. `isAway` says
   * that its player is not connected, and `hasProfile` that its name opens theirs.
   */
  show(view, seat, { standIn, isAway, hasProfile }) {
    const { resigned, hand_points: taken, public_id: publicId } = view.seats[seat];
    const name = el("bdi.name", { title: nameOf(view, seat) }, nameOf(view, seat));
    const isAwaited = view.awaiting.includes(seat);
    const isLive = view.hand_number > view.scores.length;
    setAttributes(this.element, { "aria-label": nameOf(view, seat), "data-awaited": isAwaited });
    setAttributes(this.plate, { "data-resigned": resigned, "data-away": isAway });
    redraw(
      this.plate,
      el(
        "span.portrait",
        avatar(view, seat),
        isAway ? badge("unplugged", "not connected") : moverBadge(view.seats[seat], standIn),
        view.winners.includes(seat) && badge("crown", "winner"),
      ),
      profileButton(hasProfile && publicId, name),
      view.hand_number > 0 &&
        el(
          "span.score",
          el(
            "span.total",
            { title: "Total" },
            el("span.unseen", "Total "),
            number(view.totals[seat]),
          ),
          isLive && taken !== 0 && pointsTaken(taken),
        ),
      isAwaited && el("span.unseen", "to move"),
    );
  }

  /** For the eye alone: the chat has the whole of it, and tells screen readers. */
  speak(text) {
    this.element.querySelector(".bubble")?.remove();
    const bubble = el("p.bubble", { "aria-hidden": "true", dir: "auto" }, text);
    this.element.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }

  holdFaceDown(count) {
    this.#hold(`${count}`, () =>
      Array.from({ length: count }, () => el("span.slot", { "aria-hidden": "true" }, cardBack())),
    );
    const label = counted(count, "card");
    setAttributes(this.#fan, {
      role: "img",
      "aria-label": label,
      "data-faces": "down",
      hidden: !count,
    });
  }

  /** `marksOf(card)` gives a card's attributes, such as `data-received`. */
  holdFaceUp(cards, marksOf) {
    const ordered = inDisplayOrder(cards);
    this.#hold(`[${ordered}]`, () => ordered.map((card) => el("span.slot", plainFace(card))));
    ordered.forEach((card, index) => setAttributes(this.#fan.children[index], marksOf(card)));
    setAttributes(this.#fan, {
      role: "group",
      "aria-label": "Cards",
      "data-faces": "up",
      hidden: false,
    });
  }

  #hold(held, draw) {
    if (held !== this.#held) fill(this.#fan, draw());
    this.#held = held;
  }
}

function moverBadge({ kind, level, resigned }, standIn) {
  if (resigned) return badge("flag", `resigned, and a ${level} bot plays on`);
  if (kind !== "bot") return null;
  if (standIn) return badge("warning", `${standIn} bot, standing in for ${level}`);
  return badge("bot", `${level} bot`);
}

function badge(name, label) {
  return el(`span.badge.${name}`, { role: "img", "aria-label": label, title: label }, icon(name));
}

function pointsTaken(points) {
  const attributes = { title: "Taken in this hand", "data-good": points < 0 };
  return el("span.taken", attributes, signed(points), el("span.unseen", " in this hand"));
}
