// What is worth knowing about the hand at a glance.

import { el } from "../lib/dom.js";
import { whom } from "../lib/words.js";
import { icon } from "./icons.js";

const ALARMING_TRICKS = 3;

export function notices(view) {
  if (view.phase !== "playing" || view.hand_number === view.scores.length) return [];
  return [heartsNotice(view), moonNotice(view)];
}

/** The seat that has taken every point so far, or null. */
export function soleTaker(view) {
  const takers = new Set(costlyTricks(view).map((trick) => trick.winner));
  return takers.size === 1 ? [...takers][0] : null;
}

function heartsNotice({ hearts_broken: broken, rules }) {
  if (broken) return el("span.notice.broken", icon("heartBroken"), "Hearts broken");
  return rules.hearts_must_be_broken && el("span.notice", icon("heart"), "Hearts not broken");
}

function moonNotice(view) {
  const seat = soleTaker(view);
  if (seat === null) return null;
  const attributes = { "data-alarming": costlyTricks(view).length >= ALARMING_TRICKS };
  const words = el("span", `All points so far: ${whom(view, seat)}`);
  return el("span.notice.moon", attributes, icon("moon"), words);
}

function costlyTricks({ tricks, rules }) {
  // The bonus for the jack of diamonds could hide a heart in the same trick.
  const bonus = (trick) => (trick.cards.includes("JD") ? rules.jack_of_diamonds : 0);
  return tricks.filter((trick) => trick.points > bonus(trick));
}
