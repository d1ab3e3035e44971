// What quick match and the leaderboard both show of a pool.

import { el } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { figures, tabs } from "./page.js";

export const poolTitle = (name) => capitalised(name.replaceAll(/[-_]/g, " "));

/** A provisional rating is marked with a question mark. */
export const ratingText = ({ rating, provisional }) =>
  `${Math.round(rating)}${provisional ? "?" : ""}`;

/** With no name, the usual one. */
export function poolNamed(pools, name) {
  const found = pools.find((pool) => pool.name === (name ?? "standard"));
  return found ?? (name ? null : pools[0]);
}

export function poolTabs(pools, chosen, linkTo) {
  const tab = ({ name }) => [poolTitle(name), linkTo(name), name === chosen?.name];
  return pools.length > (chosen ? 1 : 0) && tabs("Kind of game", pools.map(tab));
}

export function noSuchPool(pools, linkTo) {
  const words = pools.length > 0 ? "There is no such kind of game." : "This server has none.";
  return [poolTabs(pools, null, linkTo), el("p.empty", words)];
}

export function ratingFigures(rating) {
  return figures([
    ["Your rating", ratingText(rating)],
    ["Give or take", Math.round(rating.deviation)],
    ["Games", rating.games],
  ]);
}
