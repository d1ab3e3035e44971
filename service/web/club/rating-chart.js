// A rating after each game, in a band as wide as its deviation.

import { svg } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { day } from "../ui/lists.js";

const PLOT = { left: 40, right: 322, top: 12, bottom: 132 };
const STEPS = [25, 50, 100, 200, 500];
const MOST_LEVELS = 5;
const MOST_MARKERS = 30;

/** `games` are a rating's history, oldest first. */
export function ratingChart(games) {
  const [first, last] = [games[0], games.at(-1)];
  const points = [{ ...first, rating: first.rating - first.rating_change }, ...games];
  const least = Math.min(...points.map(({ rating, deviation }) => rating - deviation));
  const most = Math.max(...points.map(({ rating, deviation }) => rating + deviation));
  const step = STEPS.find((size) => (most - least) / size < MOST_LEVELS - 1) ?? STEPS.at(-1);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / games.length;
  const y = (rating) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const line = (side) =>
    points.map(({ rating, deviation }, index) => `${x(index)},${y(rating + side * deviation)}`);

  const level = (_, index) => {
    const rating = low + index * step;
    return [
      svg("path.level", { d: `M${PLOT.left} ${y(rating)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 6, y: y(rating) + 4, "text-anchor": "end" }, rating),
    ];
  };
  const marker = ({ rating }, index) =>
    (games.length <= MOST_MARKERS || index === games.length) &&
    svg("circle", { cx: x(index), cy: y(rating), r: 3 });
  const date = (game, at, anchor) =>
    svg("text", { x: at, y: PLOT.bottom + 18, "text-anchor": anchor }, day(game.ended_at));
  const span = `from ${Math.round(points[0].rating)} to ${Math.round(last.rating)}`;
  const label = `Your rating over ${counted(games.length, "game")}, ${span}`;
  return svg(
    "svg.chart.rating-chart",
    { viewBox: "0 0 332 156", role: "img", "aria-label": label },
    Array.from({ length: (high - low) / step + 1 }, level),
    svg("polygon", { points: [...line(1), ...line(-1).reverse()].join(" ") }),
    svg("polyline", { points: line(0).join(" ") }),
    points.map(marker),
    date(first, PLOT.left, "start"),
    date(last, PLOT.right, "end"),
  );
}
