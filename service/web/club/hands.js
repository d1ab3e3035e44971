// Searching one's own hands. The filters are in the address, so a search can be come back to.

import { findHands } from "../api/club.js";
import { playerWithSeats } from "../lib/adoption.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { playerToken } from "../lib/player.js";
import { go, handsLink, replayLink, rewriteLink } from "../lib/routes.js";
import { company, counted } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { moment, pagedList, row } from "../ui/lists.js";
import { HandFilters } from "./hand-filters.js";
import { showStudyPage } from "./study-page.js";

const PAGE_SIZE = 20;
const MOON_WORDS = { made: "Shot the moon", conceded: "Another shot the moon" };

export async function screen(root, { parameters }, signal) {
  await playerWithSeats();
  signal.throwIfAborted();
  const filters = new HandFilters(parameters, () => {
    if (signal.aborted) return;
    rewriteLink(handsLink(filters.given));
    found.restart();
  });
  const clear = button("Clear the filters", () => go(handsLink()));
  const found = pagedList({
    read: (cursor) => {
      if (filters.hasFault || !playerToken()) return { hands: [], next_cursor: null };
      const { given } = filters;
      // The day begins at the player's own midnight.
      const since = given.since && new Date(`${given.since}T00:00`).toISOString();
      return findHands(playerToken(), { ...given, since, limit: PAGE_SIZE, cursor }, signal);
    },
    field: "hands",
    draw: (hands) => el("ul.games", hands.map(handRow)),
    empty: () => whyNone(filters),
    onDrawn: () => {
      clear.hidden = !filters.hasFault;
    },
  });
  await found.refresh();
  showStudyPage(root, "Hands", filters.element, found.element, clear);
  await keepFresh(found.refresh, signal);
}

function whyNone({ hasFault, given }) {
  if (hasFault) return "Nothing is searched until every filter can be read.";
  const isFiltered = Object.keys(given).length > 0;
  return isFiltered ? "None of your hands is like that." : "You have played no hand yet.";
}

function handRow(hand) {
  const { game_id: game, hand_number: number, moon } = hand;
  return row({
    key: `${game} ${number} ${hand.seat}`,
    title: counted(hand.points, "point"),
    details: [
      MOON_WORDS[moon] ?? (hand.took_queen && "Took the queen"),
      `Hand ${number}`,
      moment(hand.ended_at),
      company(hand),
    ],
    actions: linkButton("Replay", replayLink(game, number)),
  });
}
