// The felt with its four seats and the trick. The table and the replay both draw a view on it.

import { el, fill } from "../lib/dom.js";
import { PLACES, SEATS, placeOf } from "../lib/seats.js";
import { icon } from "./icons.js";
import { notices } from "./notices.js";
import { Seat } from "./seat.js";
import { Trick } from "./trick.js";

export class Board {
  #seats = Object.fromEntries(PLACES.map((place) => [place, new Seat(place)]));
  #trick = new Trick("Current trick");
  #passSign = el("div.pass-sign");
  #notices = el("div.notices");
  #bottom = 0;

  element = el(
    "div.board",
    this.#notices,
    Object.values(this.#seats).map((seat) => seat.element),
    el("div.middle", this.#passSign, this.#trick.element),
  );

  seat(number) {
    return this.#seats[placeOf(number, this.#bottom)];
  }

  /**
   * `bottom` is the seat nearest the viewer, and `winner` marks a card of the trick.
   * `heldAt(card)` may name the element that a played card flies from.
   * `standIns` has, by seat, the level that is moving in place of a bot's own.
   * `connected` is a live table's presence. Only there do names open profiles.
   */
  show(view, { bottom, winner, heldAt, standIns = [], connected }) {
    this.#bottom = bottom;
    for (const seat of SEATS) {
      const isOther = Boolean(connected) && seat !== view.you?.seat;
      const isAway = isOther && !view.end_reason && connected[seat] === false;
      this.seat(seat).show(view, seat, { standIn: standIns[seat], isAway, hasProfile: isOther });
    }
    const originOf = ({ card, seat }) => heldAt?.(card) ?? this.seat(seat).plate;
    this.#trick.show(view, { ...view.current_trick, winner }, bottom, originOf);
    fill(this.#notices, notices(view));

    const direction = view.phase === "passing" && view.pass_direction;
    this.#passSign.dataset.direction = direction || "";
    fill(this.#passSign, direction && [icon("arrow"), `Passing ${direction}`]);
  }

  collectTrick(winner) {
    this.#trick.collect(this.seat(winner).plate);
  }
}
