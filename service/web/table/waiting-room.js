// Before the first deal: the invitation, joining, and filling the open seats.

import { GameClient, ruleBook } from "../api/client.js";
import { declineInvitation, readAccess, readProfile } from "../api/people.js";
import { tableTerms } from "../home/rule-words.js";
import { el, fill } from "../lib/dom.js";
import { currentPlayer, mayPlay, playerToken } from "../lib/player.js";
import { go, homeLink, reopenScreen, tableLink } from "../lib/routes.js";
import { forgetGame, saveTokens } from "../lib/saved-games.js";
import { settings } from "../lib/settings.js";
import { capitalised, counted, nameOf } from "../lib/words.js";
import { profileButton } from "../people/name.js";
import { button, linkButton, nameField } from "../ui/controls.js";
import { keptForm } from "../ui/kept-form.js";
import { redraw } from "../ui/lists.js";
import { joinGame } from "../ui/open-game.js";
import { avatar } from "../ui/seat.js";
import { shareBox } from "../ui/share.js";

export class WaitingRoom {
  #game;
  #signal;
  #view = null;
  #connected = [];
  /** By `public_id`, the names of those for whom a seat is kept. */
  #invited = new Map();
  #terms = el("p.terms");
  #hostless = el("p.quiet", { hidden: true }, "The host has gone, so you can start without them.");
  #element = null;
  #title = el("h2");
  #people = el("ul.people");
  #offer = el("div.stack");
  #offered = null;
  #start = button("Start now with bots", () => this.#fillWithBots(), { iconName: "bot" });
  #giveUp = button("Give up my seat", () => this.#leave());

  constructor(game, signal) {
    this.#game = game;
    this.#signal = signal;
    this.#start.hidden = this.#giveUp.hidden = true;
  }

  /** The offer is redrawn only if it changes, so a name being typed is not lost. */
  show(view) {
    this.#view = view;
    if (!this.#element) this.#showTerms(view);
    this.#element ??= el(
      "section.panel.stack",
      { tabindex: -1, "aria-label": "Waiting room" },
      this.#title,
      this.#people,
      this.#terms,
      this.#offer,
      this.#hostless,
      this.#start,
      this.#giveUp,
    );
    this.#showOffer(view);
    this.#showRights(view);
    this.#nameInvited(view);
    const missing = view.seats.filter(({ kind, reserved }) => kind === "open" || reserved).length;
    this.#title.textContent = missing > 0 ? `Waiting for ${counted(missing, "player")}` : "Dealing";
    this.#showPeople();
    return this.#element;
  }

  showPresence(connected) {
    this.#connected = connected;
    if (this.#view) this.#showPeople();
  }

  #showPeople() {
    redraw(
      this.#people,
      this.#view.seats.map((seat) => this.#person(seat)),
    );
  }

  async #showTerms(view) {
    const terms = tableTerms(view, await ruleBook(this.#signal));
    if (!view.turn_seconds) terms.splice(1, 0, "no clock");
    const dealing = view.dealing !== "random" && `${view.dealing} deal`;
    this.#terms.textContent = capitalised([...terms, dealing].filter(Boolean).join(" · "));
  }

  async #nameInvited({ seats }) {
    for (const { for: id } of seats.filter((seat) => seat.for && !this.#invited.has(seat.for))) {
      this.#invited.set(id, (await readProfile(id, this.#signal)).name);
      this.#showPeople();
    }
  }

  async #showOffer(view) {
    const offer = await this.#chooseOffer(view);
    if (view !== this.#view || offer === this.#offered) return;
    this.#offered = offer;
    const content = await offer.call(this);
    if (offer === this.#offered) fill(this.#offer, content);
  }

  async #chooseOffer({ you, seats }) {
    const open = seats.filter(({ kind }) => kind === "open");
    const isAnyFree = open.some((seat) => !seat.for);
    if (you && seats[you.seat].reserved) return this.#acceptance;
    if (you) return isAnyFree ? this.#invitation : this.#reminder;
    const own = open.length > 0 && (await currentPlayer(this.#signal));
    if (own && open.some((seat) => seat.for === own.public_id)) return this.#answer;
    if (!isAnyFree) return this.#wayToOldSeat;
    const isWelcome = this.#game.tokens.guest || (await mayPlay(this.#signal));
    return isWelcome ? this.#joinForm : this.#membersOnly;
  }

  async #showRights(view) {
    const { is_host: isHost, may_seat_bot: seats } = await this.#game.rights();
    if (view !== this.#view) return;
    const isSeated = view.you !== null && !view.seats[view.you.seat].reserved;
    this.#start.hidden = !isSeated || seats.length === 0;
    this.#hostless.hidden = this.#start.hidden || isHost || view.rematch_of !== null;
    this.#giveUp.hidden = !isSeated || isHost;
  }

  #person({ seat, kind, level, reserved, public_id: publicId, for: invited }) {
    const view = this.#view;
    const role = seat === view.you?.seat ? "you" : kind === "bot" && `${level} bot`;
    const isAway = kind === "human" && this.#connected[seat] === false;
    const note =
      (reserved && "not here yet") || (invited && "invited") || role || (isAway && "not connected");
    const name = el("bdi", this.#invited.get(invited) ?? nameOf(view, seat));
    return el(
      "li.person",
      { "data-kind": reserved ? "reserved" : kind, "data-key": seat },
      avatar(view, seat),
      profileButton(seat !== view.you?.seat && (publicId ?? invited), name),
      note && el("small", note),
    );
  }

  async #invitation() {
    const { id, visibility } = this.#view;
    const { guest } = this.#game.tokens;
    const needsKey = visibility === "private" || !(await readAccess(this.#signal)).open;
    const hasLink = guest || visibility !== "private";
    const advice = hasLink
      ? "Send this link to your friends."
      : "This table is private: its creator sends the invitations.";
    return [
      el("p.quiet", `${advice} The cards are dealt when every seat is taken.`),
      hasLink && shareBox("Invitation link", tableLink(id, needsKey ? guest : null)),
    ];
  }

  #reminder() {
    const what = this.#view.rematch_of ? "joined the rematch" : "accepted";
    return el("p.quiet", `The cards are dealt when everyone has ${what}.`);
  }

  #answer() {
    const decline = async () => {
      const { id } = this.#game;
      go(homeLink());
      await declineInvitation(playerToken(), id);
    };
    return [this.#joinForm(), button("Decline", decline)];
  }

  #membersOnly() {
    return el("p.quiet", "Only members can sit here. To sign in, open the link you were sent.");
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
    if (!last) return el("p.quiet", "The open seats are kept for other players.");
    return [note, linkButton("Go to the last game", tableLink(last))];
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
