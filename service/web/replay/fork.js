// Playing on from a past position, in a new game against bots.

import { go, tableLink } from "../lib/routes.js";
import { saveCreated } from "../lib/saved-games.js";
import { settings } from "../lib/settings.js";

export function canPlayOn({ step, latest, hand }) {
  return !(step.kind === "end" && latest.end_reason && hand.hand_number === latest.hand_number);
}

export function seatToPlayOn({ eyes, view }) {
  return eyes ?? view.you?.seat ?? view.awaiting[0] ?? 0;
}

export async function playOn({ game, latest }, version, mine) {
  const sitter = ({ seat, name, level }) =>
    seat === mine
      ? { kind: "human", name: settings.name || null }
      : { kind: "bot", name, level: level ?? settings.level };
  const created = await game.fork(version, latest.seats.map(sitter));
  saveCreated(created, mine);
  go(tableLink(created.game.id));
}
