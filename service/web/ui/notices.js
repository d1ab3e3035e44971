// What is worth knowing about the hand at a glance.

import { el } from "../lib/dom.js";
import { whom } from "../lib/words.js";
import { icon } from "./icons.js";

const ALARMING_TRICKS = 3;

export function notices(view) {
  if (view.paused && !view.end_reason) return [el("span.notice.paused", icon("pause"), "Paused")];
  if (view.phase !== "playing" || view.hand_number === view.scores.length) return [];
  return [heartsNotice(view), moonNotice(view)];
}

function heartsNotice({ hearts_broken: broken, rules }) {
  if (broken) return el("span.notice.broken", icon("heartBroken"), "Hearts broken");
  return rules.hearts_must_be_broken && el("span.notice", icon("heart"), "Hearts not broken");
}

function moonNotice(view) {
  const seat = view.sole_taker;
  if (seat === null) return null;
  const costly = view.tricks.filter(({ points }) => points > 0);
  const attributes = { "data-alarming": costly.length >= ALARMING_TRICKS };
  const words = el("span", `All points so far: ${whom(view, seat)}`);
  return el("span.notice.moon", attributes, icon("moon"), words);
}
