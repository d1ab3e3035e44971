// The other people at a table: whether they are connected, and muting them.

import { el } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { nameOf } from "../lib/words.js";
import { iconButton } from "../ui/controls.js";
import { redraw } from "../ui/lists.js";
import { avatar } from "../ui/seat.js";
import { profileButton } from "./name.js";

const MOST_MUTED = 200;

export class Company {
  element = el("ul.company", { "aria-label": "At the table" });
  #view = null;
  #connected = [];
  #muted = load("muted", []);
  #onMute;

  constructor(onMute) {
    this.#onMute = onMute;
  }

  get isEmpty() {
    return this.element.childElementCount === 0;
  }

  show(view, connected) {
    [this.#view, this.#connected] = [view, connected];
    for (const seat of view.seats) {
      if (seat.kind === "open" && this.isMuted(seat)) this.#passOn(seat);
    }
    const others = view.seats.filter(({ seat, claimed_by: by }) => by && seat !== view.you.seat);
    redraw(
      this.element,
      others.map((seat) => this.#person(seat)),
    );
  }

  /** `writer` is a message or a seat. */
  isMuted(writer) {
    return this.#muted.includes(this.#keyOf(writer));
  }

  /** A player stays muted at later tables. A guest is known only by their seat. */
  #keyOf({ public_id: id, seat, has_left: hasLeft }) {
    return id ?? `${this.#view?.id} ${seat}${hasLeft ? " left" : ""}`;
  }

  /** What a muted guest said stays hidden, but the next in their seat is heard. */
  #passOn(seat) {
    const left = this.#keyOf({ ...seat, has_left: true });
    this.#muted = this.#muted.map((key) => (key === this.#keyOf(seat) ? left : key));
    save("muted", this.#muted);
  }

  #person(person) {
    const { seat, public_id: id, resigned } = person;
    const name = nameOf(this.#view, seat);
    const isMuted = this.isMuted(person);
    const states = { true: "connected", false: "not connected", null: "a bot plays" };
    const mute = iconButton(isMuted ? "muted" : "sound", `Mute ${name}`, () => this.#toggle(seat));
    mute.setAttribute("aria-pressed", isMuted);
    return el(
      "li.person",
      { "data-key": seat },
      avatar(this.#view, seat),
      profileButton(id, el("bdi", name)),
      el("small", resigned ? "resigned" : states[this.#connected[seat]]),
      this.#view.chat !== "off" && mute,
    );
  }

  #toggle(seat) {
    const person = this.#view.seats[seat];
    const key = this.#keyOf(person);
    const others = load("muted", []).filter((each) => each !== key);
    this.#muted = this.isMuted(person) ? others : [key, ...others].slice(0, MOST_MUTED);
    save("muted", this.#muted);
    this.show(this.#view, this.#connected);
    this.#onMute();
  }
}
