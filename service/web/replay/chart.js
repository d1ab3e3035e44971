// Everyone's total after each hand. Lines differ by their markers as well as by colour.

import { el, fill, svg } from "../lib/dom.js";
import { SEATS } from "../lib/seats.js";
import { nameOf, number } from "../lib/words.js";
import { section } from "./section.js";

const PLOT = { left: 32, right: 322, top: 12, bottom: 152 };
const MARKERS = [
  "M-3.5 0a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
  "M-3.2-3.2h6.4v6.4h-6.4z",
  "M0-4.2 4.2 3.4h-8.4z",
  "M0-4.6 4.6 0 0 4.6-4.6 0z",
];
const MOST_HAND_LABELS = 12;

export function totalsSection(replay) {
  const body = el("div.stack");
  const element = section("Totals", body);
  let handsDrawn = null;
  replay.watch(() => {
    const hands = replay.known.scores.length;
    element.hidden = hands === 0;
    if (hands !== handsDrawn) fill(body, hands > 0 && totals(replay.known, replay.hand));
    handsDrawn = hands;
  });
  return element;
}

function totals(latest, hand) {
  const history = [latest.starting_totals ?? [0, 0, 0, 0]];
  for (const points of latest.scores)
    history.push(points.map((more, seat) => history.at(-1)[seat] + more));
  const key = (seat) =>
    el(
      "li",
      svg(
        "svg.series",
        { viewBox: "-6 -6 12 12", "data-seat": seat },
        svg("path", { d: MARKERS[seat] }),
      ),
      el("bdi", nameOf(latest, seat)),
      el("strong", number(latest.totals[seat])),
    );
  // The chart would lie flat under a target that is out of reach.
  const target = latest.fixed_hands ? null : latest.rules.target_score;
  return [chart(history, target, hand.hand_number), el("ul.legend", SEATS.map(key))];
}

function chart(history, target, shownHand) {
  const hands = history.length - 1;
  const [low, high] = [Math.min(0, ...history.flat()), Math.max(target ?? 1, ...history.flat())];
  const top = target ?? high;
  const x = (hand) => PLOT.left + ((PLOT.right - PLOT.left) * hand) / hands;
  const y = (total) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (total - low)) / (high - low);

  const level = (total) => [
    svg("path.level", {
      d: `M${PLOT.left} ${y(total)}H${PLOT.right}`,
      "data-target": total === target,
    }),
    svg("text", { x: PLOT.left - 8, y: y(total) + 4, "text-anchor": "end" }, number(total)),
  ];
  const handLabel = (_, hand) =>
    hand > 0 &&
    hand % Math.ceil(hands / MOST_HAND_LABELS) === 0 &&
    svg("text", { x: x(hand), y: PLOT.bottom + 18, "text-anchor": "middle" }, hand);
  const series = (seat) => {
    const points = history.map((totals, hand) => `${x(hand)} ${y(totals[seat])}`);
    const marked = hands > 2 * MOST_HAND_LABELS ? points.slice(-1) : points.slice(1);
    return svg(
      "g.series",
      { "data-seat": seat },
      svg("polyline", { points: points.join(" ") }),
      marked.map((point) => svg("path", { d: MARKERS[seat], transform: `translate(${point})` })),
    );
  };
  const band = {
    x: x(shownHand - 1),
    y: PLOT.top,
    width: x(1) - x(0),
    height: PLOT.bottom - PLOT.top,
  };
  const label = "Chart of the totals after each hand. The score sheet has the numbers.";
  return svg(
    "svg.chart",
    { viewBox: "0 0 332 176", role: "img", "aria-label": label },
    shownHand <= hands && svg("rect.shown-hand", band),
    [...new Set([0, Math.round(top / 2), top])].map(level),
    history.map(handLabel),
    SEATS.map(series),
  );
}
