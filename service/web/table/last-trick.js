// The last trick: small in a corner of the table, and large when chosen.

import { cardFace, cardTag } from "../cards/card.js";
import { el, fill } from "../lib/dom.js";
import { placeOf, playsOf } from "../lib/seats.js";
import { counted, nameOf, who } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";

export class LastTrick {
  element = el("button.last-trick", { "aria-label": "Last trick", onclick: () => this.open() });
  #view = null;

  show(view, bottom) {
    this.#view = view;
    const trick = view.tricks.at(-1);
    this.element.hidden = !trick || view.end_reason !== null;
    if (!trick) return;
    const small = ({ card, seat }) =>
      el(
        "span",
        { "data-place": placeOf(seat, bottom), "data-won": seat === trick.winner },
        cardTag(card),
      );
    fill(this.element, el("small", "Last trick"), playsOf(trick).map(small));
  }

  open() {
    const view = this.#view;
    const trick = view.tricks.at(-1);
    if (!trick) return;
    const large = ({ card, seat }) =>
      el(
        "li",
        { "data-won": seat === trick.winner },
        el("bdi", nameOf(view, seat)),
        cardFace(card),
      );
    const worth = trick.points === 0 ? "no points" : counted(trick.points, "point");
    openDialog(
      "Last trick",
      el("ol.trick-in-order", playsOf(trick).map(large)),
      el("p", `${who(view, trick.leader)} led. ${who(view, trick.winner)} took it, with ${worth}.`),
    );
  }
}
