// Every hand's points, with links to their replays.

import { el } from "../lib/dom.js";
import { replayLink } from "../lib/routes.js";
import { SEATS } from "../lib/seats.js";
import { gameLength, nameOf, number } from "../lib/words.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icons.js";
import { avatar } from "./seat.js";

/** `eyes` is the seat through whose eyes the replays open, if any. */
export async function openScoreSheet(game, view, eyes = null) {
  const rows = view.scores.map((points, index) => handRow(view, index + 1, points, eyes));
  const lowest = Math.min(...view.totals);
  const name = (seat) =>
    el("th", { scope: "col" }, avatar(view, seat), el("bdi", nameOf(view, seat)));
  const total = (points) =>
    el("td", { "data-lowest": rows.length > 0 && points === lowest }, number(points));
  const sheet = el(
    "table.score-sheet",
    el("thead", el("tr", el("th", { scope: "col" }, "Hand"), SEATS.map(name))),
    el("tbody", view.starting_totals && startRow(view.starting_totals), rows),
    el("tfoot", el("tr", el("th", { scope: "row" }, "Total"), view.totals.map(total))),
  );
  const note = rows.length > 0 ? "Choose a hand to replay it." : "No hand has been scored yet.";
  openDialog("Score sheet", sheet, el("p.quiet", `${gameLength(view)}. ${note}`));

  for (const [index, row] of rows.entries()) {
    const { moon } = await game.hand(index + 1);
    const mark = el("span.moon-mark", { role: "img", "aria-label": "shot the moon" }, icon("moon"));
    if (moon !== null) row.cells[moon + 1].append(mark);
  }
}

function startRow(totals) {
  const cells = totals.map((each) => el("td", number(each)));
  return el("tr", el("th", { scope: "row" }, "Start"), cells);
}

function handRow(view, hand, points, seat) {
  const link = { href: replayLink(view.id, hand, { seat }), "aria-label": `Replay hand ${hand}` };
  return el(
    "tr",
    el("th", { scope: "row" }, el("a", link, hand, icon("play"))),
    points.map((each) => el("td", number(each))),
  );
}
