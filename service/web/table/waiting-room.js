// Before the first deal: the invitation, joining, and filling the open seats.

import { GameClient } from "../api/client.js";
import { el, fill } from "../lib/dom.js";
import { go, homeLink, reopenScreen, tableLink } from "../lib/routes.js";
import { forgetGame, saveTokens } from "../lib/saved-games.js";
import { settings } from "../lib/settings.js";
import { counted, duration, nameOf } from "../lib/words.js";
import { button, linkButton, nameField } from "../ui/controls.js";
import { keptForm } from "../ui/kept-form.js";
import { joinGame } from "../ui/open-game.js";
import { avatar } from "../ui/seat.js";
import { shareBox } from "../ui/share.js";

export class WaitingRoom {
  #game;
  #view = null;
  #element = null;
  #title = el("h2");
  #people = el("ul.people");
  #offer = el("div.stack");
  #offered = null;
  #start = button("Start now with bots", () => this.#fillWithBots(), { iconName: "bot" });
  #giveUp = button("Give up my seat", () => this.#leave());

  constructor(game) {
    this.#game = game;
    this.#start.hidden = this.#giveUp.hidden = true;
  }

  /** The offer is redrawn only if it changes, so a name being typed is not lost. */
  show(view) {
    this.#view = view;
    this.#element ??= el(
      "section.panel.stack",
      { tabindex: -1, "aria-label": "Waiting room" },
      this.#title,
      this.#people,
      view.turn_seconds &&
        el("p.quiet", `Each move has a limit of ${duration(view.turn_seconds)}.`),
      view.assistance === "off" && el("p.quiet", "There are no hints at this table."),
      this.#offer,
      this.#start,
      this.#giveUp,
    );
    this.#showOffer();
    this.#showRights(view);
    const missing = view.seats.filter(({ kind, reserved }) => kind === "open" || reserved).length;
    this.#title.textContent = missing > 0 ? `Waiting for ${counted(missing, "player")}` : "Dealing";
    fill(
      this.#people,
      view.seats.map((seat) => this.#person(seat)),
    );
    return this.#element;
  }

  #showOffer() {
    const { you, seats } = this.#view;
    const hasOpenSeat = seats.some(({ kind }) => kind === "open");
    let offer = hasOpenSeat ? this.#joinForm : this.#wayToOldSeat;
    if (you) offer = hasOpenSeat ? this.#invitation : this.#reminder;
    if (you && seats[you.seat].reserved) offer = this.#acceptance;
    if (offer !== this.#offered) fill(this.#offer, offer.call(this));
    this.#offered = offer;
  }

  async #showRights(view) {
    const { is_host: isHost, may_seat_bot: seats } = await this.#game.rights();
    if (view !== this.#view) return;
    const isSeated = view.you !== null && !view.seats[view.you.seat].reserved;
    this.#start.hidden = !isSeated || seats.length === 0;
    this.#giveUp.hidden = !isSeated || isHost;
  }

  #person({ seat, kind, level, reserved }) {
    const view = this.#view;
    const role = seat === view.you?.seat ? "you" : kind === "bot" && `${level} bot`;
    const note = reserved ? "not here yet" : role;
    const name = el("bdi", nameOf(view, seat));
    return el(
      "li.person",
      { "data-kind": reserved ? "reserved" : kind },
      avatar(view, seat),
      name,
      note && el("small", note),
    );
  }

  #invitation() {
    const { id, visibility } = this.#view;
    const advice =
      visibility === "private"
        ? "This table is private: its creator sends the invitations."
        : "Send this link to your friends.";
    return [
      el("p.quiet", `${advice} The cards are dealt when every seat is taken.`),
      visibility !== "private" && shareBox("Invitation link", tableLink(id)),
    ];
  }

  #reminder() {
    return el("p.quiet", "The cards are dealt when everyone has joined the rematch.");
  }

  #acceptance() {
    const accept = () => this.#game.changeSeat(this.#view.you.seat, { kind: "human" });
    const element = button("Join the rematch", accept, { kind: "primary" });
    element.toggleAttribute("data-first-focus");
    return element;
  }

  #wayToOldSeat() {
    const last = this.#view.rematch_of;
    const note = el("p.quiet", "The seats are kept for the last game’s players, who join from it.");
    return last && [note, linkButton("Go to the last game", tableLink(last))];
  }

  #joinForm() {
    return keptForm(`join ${this.#game.id}`, nameField(settings.name), "Join", async ({ name }) => {
      await joinGame(this.#game, name);
      reopenScreen();
    });
  }

  async #fillWithBots() {
    const level = this.#view.seats.find(({ kind }) => kind === "bot")?.level ?? settings.level;
    const { may_seat_bot: seats } = await this.#game.rights();
    for (const seat of seats) {
      // The server chooses who stands in for a player, as the table may allow only one level.
      await this.#game.seatBotAsHost(seat, this.#view.seats[seat].reserved ? null : level);
    }
  }

  /** The table is left first, as its token stops working the moment the seat is open. */
  async #leave() {
    const { id, tokens } = this.#game;
    forgetGame(id);
    go(homeLink());
    try {
      await new GameClient(id, tokens).changeSeat(this.#view.you.seat, { kind: "open" });
    } catch (error) {
      saveTokens(id, tokens);
      go(tableLink(id));
      throw error;
    }
  }
}
