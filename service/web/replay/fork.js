// Playing on from a past position, in a new game against bots.

import { ensurePlayer, faultInName } from "../lib/player.js";
import { go, tableLink } from "../lib/routes.js";
import { saveCreated } from "../lib/saved-games.js";
import { settings } from "../lib/settings.js";
import { openGame } from "../ui/open-game.js";

/** A tournament's tables are private, and cannot be forked, until it closes. */
export function canFork({ tournament_id: tournament, visibility }) {
  return !tournament || visibility !== "private";
}

export function canPlayOn({ step, latest, hand }) {
  return !(step.kind === "end" && latest.end_reason && hand.hand_number === latest.hand_number);
}

export function seatToPlayOn({ eyes, view }) {
  return eyes ?? view.you?.seat ?? view.awaiting[0] ?? 0;
}

/** With `through` "hand", the new game is a puzzle that ends with the hand. */
export async function playOn({ game, latest }, version, mine, through = "game") {
  const player = await ensurePlayer();
  const sitter = ({ seat, name, level }) =>
    seat === mine
      ? { kind: "human", name: faultInName(settings.name) ? null : settings.name }
      : { kind: "bot", name, level: level ?? settings.level };
  const seats = latest.seats.map(sitter);
  const created = await game.fork({ at: version, seats, through }, player);
  saveCreated(created, mine);
  go(tableLink(created.game.id));
}

/** Starts a puzzle from just before a move, such as an example in a player's insights. */
export async function retryExample({ game_id: id, version, seat }) {
  const { game, view: latest } = await openGame(id);
  await playOn({ game, latest }, version, seat ?? latest.you.seat, "hand");
}
