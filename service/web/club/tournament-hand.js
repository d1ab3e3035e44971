// One hand of a closed tournament: how every table did, and any two of them card by card.

import { GameClient } from "../api/client.js";
import { handResults, standings } from "../api/club.js";
import { cardTag } from "../cards/card.js";
import { el, fill } from "../lib/dom.js";
import { replayLink } from "../lib/routes.js";
import { playsOf } from "../lib/seats.js";
import { counted, listed, number } from "../lib/words.js";
import { linkButton, select } from "../ui/controls.js";
import { pagedList, row } from "../ui/lists.js";
import { box, cardRow, percentage, section, shownName } from "./page.js";

const PAGE_SIZE = 50;

export async function handAtEveryTable({ id, you }, hand, token, signal) {
  const games = new Map();
  const handAt = async ({ game_id: game }) => {
    if (!games.has(game)) games.set(game, new GameClient(game, { player: token }, signal));
    try {
      return await games.get(game).hand(hand);
    } catch (error) {
      if (error.code !== "gone" && error.code !== "not_found") throw error;
      return null;
    }
  };
  const own = you?.game_id && (await standings(token, id, { limit: 1 }, signal)).own;
  // One's own table can be compared even if its result is on a later page.
  const tables = own && own.hands >= hand ? [own] : [];
  const chosen = [0, 1];
  const [pickers, comparison] = [el("div.pickers"), el("div.stack")];

  const compare = async () => {
    const asked = `${chosen}`;
    const pair = chosen.map((index) => tables[index]).filter(Boolean);
    const played = await Promise.all(pair.map(handAt));
    if (asked !== `${chosen}`) return;
    const gone = el("p.empty", "One of these games has been deleted.");
    fill(comparison, played.includes(null) ? gone : sideBySide(pair, played));
  };
  const picker = (label, side) => {
    const onchange = ({ target }) => {
      chosen[side] = Number(target.value);
      return compare();
    };
    const choices = tables.map((table, index) => [index, shownName(table)]);
    return select(choices, chosen[side], { "aria-label": label, onchange });
  };
  const read = async (cursor) => {
    const page = await handResults(token, id, hand, { limit: PAGE_SIZE, cursor }, signal);
    tables.push(...page.results.filter((result) => result.game_id && !result.you));
    fill(pickers, tables.length > 1 && ["Left table", "Right table"].map(picker));
    return page;
  };
  const line = (result, index) => resultRow(result, index, hand);
  const draw = (results) => el("ul.games", results.map(line));
  const list = await pagedList({ read, field: "results", draw, empty: "Nobody finished it." });
  if (tables.length > 0) await compare();
  return el(
    "div.club-columns",
    tables.length > 0 && section("Side by side", pickers, comparison),
    section("Every table", list),
  );
}

function resultRow(result, index, hand) {
  const { seat, points, table_points: all, game_id: game } = result;
  const others = listed(all.filter((_, other) => other !== seat).map(number));
  return row({
    key: index,
    title: el("bdi", shownName(result)),
    details: [
      result.you && el("mark", "You"),
      `Took ${counted(points, "point")}`,
      `the others ${others}`,
      `score ${percentage(result.score)}`,
    ],
    actions: game && linkButton("Replay", replayLink(game, hand)),
  });
}

/** `played` has the hand as each of `tables` played it. */
function sideBySide(tables, played) {
  const line = (heading, cellOf, attributes = {}) =>
    el(
      "tr",
      attributes,
      el("th", { scope: "row" }, heading),
      played.map((hand, side) => el("td", cellOf(hand, tables[side].seat))),
    );
  const trickLine = (_, index) =>
    line(index + 1, (hand, seat) => trick(hand.tricks[index], seat), {
      "data-same": played.length > 1 && isSameTrick(played, index),
    });
  const passes = played[0].pass_direction !== "hold" && [
    line("Gave", (hand, seat) => cardRow(hand.passes[seat])),
    line("Got", (hand, seat) => cardRow(hand.received[seat])),
  ];
  const heading = (table) => el("th", { scope: "col" }, el("bdi", shownName(table)));
  const seats = [...new Set(tables.map(({ seat }) => seat))];
  const dealt = (seat) => [
    el("p.quiet", seats.length > 1 ? `Dealt to seat ${seat + 1}` : "The cards dealt"),
    cardRow(played[0].deal[seat]),
  ];
  return [
    box(seats.map(dealt)),
    el(
      "div.box.flush",
      el(
        "table.side-by-side",
        el("thead", el("tr", el("td"), tables.map(heading))),
        el(
          "tbody",
          line("Took", (hand, seat) => el("strong", counted(hand.points[seat], "point"))),
          passes,
          played[0].tricks.map(trickLine),
        ),
      ),
    ),
    el(
      "p.quiet",
      "Each trick is in the order of play. The entrant’s card is underlined, and the winning card " +
        "is ringed. A trick that is the same at both tables is dimmed.",
    ),
  ];
}

function isSameTrick([left, right], index) {
  return `${left.tricks[index].cards}` === `${right.tricks[index].cards}`;
}

function trick(played, entrant) {
  const shown = ({ card, seat }) => {
    const [isOwn, won] = [seat === entrant, seat === played.winner];
    const words = [isOwn && "own card", won && "won"].filter(Boolean).join(", ");
    const marks = { "data-own": isOwn, "data-won": won };
    return el("span", marks, cardTag(card), words && el("span.unseen", words));
  };
  return el("span.tags", playsOf(played).map(shown));
}
