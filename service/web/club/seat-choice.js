// A record that stops early is a live game. One seat is chosen, and bots take the others.

import { GameClient } from "../api/client.js";
import { el } from "../lib/dom.js";
import { forgetImport, unseatedImport } from "../lib/imports.js";
import { gamesLink, replayLink, tableLink } from "../lib/routes.js";
import { saveCreated } from "../lib/saved-games.js";
import { SEATS } from "../lib/seats.js";
import { nameOf } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { avatar } from "../ui/seat.js";
import { box, showPage } from "./page.js";

export async function seatChoiceScreen(root, id, signal) {
  const { tokens, assumed } = unseatedImport(id) ?? {};
  const game = tokens && (await new GameClient(id, { guest: tokens.guest }, signal).view());
  if (!game || game.end_reason) {
    location.replace(tableLink(id));
    return;
  }
  let taking = null;
  const choice = (seat) => {
    const note = game.phase === "playing" && game.awaiting.includes(seat) && el("small", "to move");
    const label = el("span.person", avatar(game, seat), el("bdi", nameOf(game, seat)), note);
    // A second choice while the first is being made would leave all four seats to bots.
    const take = () => {
      taking ??= takeOneSeat({ game, tokens }, seat, signal).finally(() => {
        taking = null;
      });
      return taking;
    };
    return button(label, take, { kind: "seat-choice" });
  };
  showPage(
    root,
    { title: "Choose your seat", back: { link: gamesLink(), label: "Your games" } },
    box(
      el("p", `The record stops in hand ${game.hand_number}. Bots take the other three seats.`),
      el("div.people", SEATS.map(choice)),
      game.scores.length > 0 && linkButton("Only replay it", replayLink(id, 1)),
      assumed.length > 0 && el("p.quiet", assumed.join(" ")),
    ),
  );
}

async function takeOneSeat(created, mine, signal) {
  const { game, tokens } = created;
  for (const seat of SEATS.filter((other) => other !== mine)) {
    await new GameClient(game.id, { seat: tokens.seats[seat] }).changeSeat(seat, { kind: "bot" });
  }
  saveCreated(created, mine);
  forgetImport(game.id);
  if (!signal.aborted) location.replace(tableLink(game.id));
}
