// One hand of a closed tournament: how every table did, and any two of them card by card.

import { GameClient } from "../api/client.js";
import { handResults, standings } from "../api/club.js";
import { cardTag } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { playerToken } from "../lib/player.js";
import { replayLink } from "../lib/routes.js";
import { playsOf } from "../lib/seats.js";
import { counted, listed, number } from "../lib/words.js";
import { linkButton, select } from "../ui/controls.js";
import { pagedList, redraw, row } from "../ui/lists.js";
import { box, cardRow, nameInWords, percentage, person, section } from "./page.js";

const PAGE_SIZE = 50;
const keyOf = ({ game_id: game, seat }) => `${game} ${seat}`;

/** `show(tournament)` reads the hand's results, and draws them in `content`. */
export function handAtEveryTable(id, hand, signal) {
  const games = new Map();
  const handAt = async ({ game_id: game }) => {
    if (!games.has(game)) games.set(game, new GameClient(game, { player: playerToken() }, signal));
    try {
      return await games.get(game).hand(hand);
    } catch (error) {
      if (error.code !== "gone" && error.code !== "not_found") throw error;
      return null;
    }
  };
  let own = null;
  let tables = [];
  const chosen = [];
  const [pickers, comparison] = [el("div.pickers"), el("div.stack")];
  const compared = section("Side by side", pickers, comparison);

  const compare = async () => {
    const pair = [0, 1]
      .map((side) => tables.find((table) => keyOf(table) === chosen[side]) ?? tables[side])
      .filter(Boolean);
    const asked = `${chosen}`;
    const played = await Promise.all(pair.map(handAt));
    if (asked !== `${chosen}`) return;
    const gone = el("p.empty", "One of these games has been deleted.");
    redraw(pickers, tables.length > 1 && pair.map(picker));
    redraw(comparison, played.includes(null) ? gone : sideBySide(pair, played));
  };
  const picker = (shown, side) => {
    const onchange = ({ target }) => {
      chosen[side] = target.value;
      return compare();
    };
    const choices = tables.map((table) => [keyOf(table), nameInWords(table)]);
    const label = side === 0 ? "Left table" : "Right table";
    return select(choices, keyOf(shown), { "aria-label": label, onchange });
  };
  const line = (result, index) => resultRow(result, index, hand);
  const list = pagedList({
    read: (cursor) => handResults(playerToken(), id, hand, { limit: PAGE_SIZE, cursor }, signal),
    field: "results",
    draw: (results) => el("ul.games", results.map(line)),
    empty: () => "Nobody finished it.",
    onDrawn: (results) => {
      // One's own table can be compared even if its result is on a later page.
      const others = results.filter((result) => result.game_id && !result.you);
      tables = own?.hands >= hand ? [own, ...others] : others;
      compared.hidden = tables.length === 0;
      return tables.length > 0 && compare();
    },
  });
  const show = async ({ you }) => {
    own = you?.game_id && (await standings(playerToken(), id, { limit: 1 }, signal)).own;
    await list.refresh();
  };
  return { content: el("div.club-columns", compared, section("Every table", list.element)), show };
}

function resultRow(result, index, hand) {
  const { seat, points, table_points: all, game_id: game } = result;
  const others = listed(all.filter((_, other) => other !== seat).map(number));
  return row({
    key: index,
    title: person(result),
    details: [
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
  const heading = (table) => el("th", { scope: "col" }, el("bdi", nameInWords(table)));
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
