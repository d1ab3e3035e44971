// Before the first deal: the invitation, joining, and filling the open seats.

import { GameClient } from "../api/client.js";
import { el, fill } from "../lib/dom.js";
import { go, homeLink, reopenScreen, tableLink } from "../lib/routes.js";
import { forgetGame, saveTokens } from "../lib/saved-games.js";
import { changeSettings, settings } from "../lib/settings.js";
import { counted, duration, nameOf } from "../lib/words.js";
import { button, form, nameField } from "../ui/controls.js";
import { avatar } from "../ui/seat.js";
import { shareBox } from "../ui/share.js";

export class WaitingRoom {
  #game;
  #view = null;
  #element = null;
  #title = el("h2");
  #people = el("ul.people");

  constructor(game) {
    this.#game = game;
  }

  /** Only the title and the list are redrawn, so a name being typed is not lost. */
  show(view) {
    this.#view = view;
    this.#element ??= el(
      "section.panel.stack",
      { tabindex: -1, "aria-label": "Waiting room" },
      this.#title,
      this.#people,
      view.turn_seconds &&
        el("p.quiet", `Each move has a limit of ${duration(view.turn_seconds)}.`),
      view.you ? this.#invitation() : this.#joinForm(),
    );
    const missing = this.#openSeats().length;
    this.#title.textContent = missing > 0 ? `Waiting for ${counted(missing, "player")}` : "Dealing";
    fill(
      this.#people,
      view.seats.map((seat) => this.#person(seat)),
    );
    return this.#element;
  }

  #openSeats() {
    return this.#view.seats.filter(({ kind }) => kind === "open").map(({ seat }) => seat);
  }

  #person({ seat, kind, level }) {
    const view = this.#view;
    const note = seat === view.you?.seat ? "you" : kind === "bot" && `${level} bot`;
    const name = el("bdi", nameOf(view, seat));
    return el(
      "li.person",
      { "data-kind": kind },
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
      this.#game.tokens.host
        ? button("Start now with bots", () => this.#fillWithBots(), { iconName: "bot" })
        : button("Give up my seat", () => this.#leave()),
    ];
  }

  #joinForm() {
    return form(nameField(settings.name), "Join", async ({ name }) => {
      const { token } = await this.#game.join(name.trim() || null);
      changeSettings({ name: name.trim() });
      saveTokens(this.#game.id, { seat: token });
      reopenScreen();
    });
  }

  async #fillWithBots() {
    const level = this.#view.seats.find(({ kind }) => kind === "bot")?.level ?? settings.level;
    for (const seat of this.#openSeats()) await this.#game.seatBotAsHost(seat, level);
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
