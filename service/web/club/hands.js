// Searching one's own hands. The filters are in the address, so a search can be come back to.

import { findHands } from "../api/club.js";
import { playerWithSeats } from "../lib/adoption.js";
import { el, fill } from "../lib/dom.js";
import { handsLink, replayLink, rewriteLink } from "../lib/routes.js";
import { counted } from "../lib/words.js";
import { field, linkButton, select } from "../ui/controls.js";
import { moment, pagedList, row } from "../ui/lists.js";
import { showStudyPage } from "./study-page.js";

const PAGE_SIZE = 20;
const QUEEN = [
  ["", "Either way"],
  ["true", "I took her"],
  ["false", "I did not"],
];
const MOON = [
  ["", "Either way"],
  ["made", "I shot it"],
  ["conceded", "Another did"],
];
const MOON_WORDS = { made: "Shot the moon", conceded: "Another shot the moon" };

export async function screen(root, { parameters }, signal) {
  const token = await playerWithSeats();
  signal.throwIfAborted();
  const choice = (name, choices) => select(choices, parameters.get(name) ?? "", { name });
  const input = (name, attributes) =>
    el("input", { name, value: parameters.get(name), ...attributes });
  const filters = el(
    "form.box.filters",
    { role: "search", onsubmit: (event) => event.preventDefault() },
    field("The queen", choice("took_queen", QUEEN)),
    field("The moon", choice("moon", MOON)),
    field("Points, at least", input("min_points", { type: "number", min: -99, max: 99 })),
    field("Since", input("since", { type: "date", min: "2000-01-01", max: "2999-12-31" })),
  );
  const found = el("div");
  let searches = 0;

  const search = async () => {
    const mine = ++searches;
    const given = [...new FormData(filters)].filter(
      ([name, value]) => value !== "" && filters.elements[name].validity.valid,
    );
    const wanted = Object.fromEntries(given);
    rewriteLink(handsLink(wanted));
    // The day begins at the player's own midnight.
    const since = wanted.since && new Date(`${wanted.since}T00:00`).toISOString();
    const query = { ...wanted, since, limit: PAGE_SIZE };
    const list = await pagedList({
      read: (cursor) =>
        token ? findHands(token, { ...query, cursor }, signal) : { hands: [], next_cursor: null },
      field: "hands",
      draw: (hands) => el("ul.games", hands.map(handRow)),
      empty: given.length > 0 ? "None of your hands is like that." : "You have played no hand yet.",
    });
    if (mine === searches) fill(found, list);
  };
  filters.addEventListener("input", search);
  await search();
  showStudyPage(root, "Hands", filters, found);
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
    ],
    actions: linkButton("Replay", replayLink(game, number)),
  });
}
