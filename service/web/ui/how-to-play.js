// The rules in seven steps. What a house rule can change is taught by `/v1/rules`.

import { ruleBook } from "../api/client.js";
import { cardTag } from "../cards/card.js";
import { worded } from "../home/rule-words.js";
import { el } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { openDialog } from "./dialog.js";

const STEPS = [
  ["The goal", goal],
  ["The pass", thePass, "pass"],
  ["Following suit", followingSuit, "play"],
  ["Breaking hearts", breakingHearts, "breaking"],
  ["Scoring", scoring, "scoring"],
  ["The moon", theMoon, "moon"],
  ["The end", theEnd, "end"],
];

/** `fixedHands` is the `fixed_hands` of the game's view, if there is a game. */
export async function openHowToPlay(rules, { isTournament = false, fixedHands = null } = {}) {
  const { options } = await ruleBook();
  const lessons = (topic) =>
    Object.entries(options)
      .filter(([, option]) => option.topic === topic)
      .map(([name, option]) => worded(option, option.lessons, rules[name]));
  const paragraph = (part) => (typeof part === "string" ? el("p", part) : part);
  const step = ([title, explain, topic], index) =>
    el(
      "details.step",
      { open: index === 0 },
      el("summary", el("span.step-number", { "aria-hidden": "true" }, index + 1), title),
      explain(lessons(topic), { rules, isTournament, fixedHands }).map(paragraph),
    );
  openDialog("How to play", el("div", STEPS.map(step)));
}

function example(cards, caption) {
  return el("p.example", el("span.tags", cards.map(cardTag)), caption);
}

function goal() {
  return [
    "Score as few points as you can. Everyone gets 13 cards and plays one to each trick. " +
      "Whoever takes a trick takes the points in it, so you mostly want to lose them.",
    example(["2H", "AH", "QS"], "Keep away from hearts and the queen of spades."),
  ];
}

function thePass(lessons, { rules }) {
  const hasPass = rules.passing.some((direction) => direction !== "hold");
  const advice = "High cards take tricks, so they are good to pass.";
  return [...lessons, hasPass && example(["AS", "KS", "AH"], advice)];
}

function followingSuit(lessons) {
  return [
    "Going clockwise, everyone plays a card of the suit that was led. " +
      "If you have none, play any card.",
    "The highest card of the suit led takes the trick, and its player leads next. Aces are high.",
    example(["7D", "KD", "AS", "3D"], "The king takes this one: the ace is not a diamond."),
    ...lessons,
  ];
}

function breakingHearts(lessons) {
  return ["The first heart that is played in a hand breaks hearts.", ...lessons];
}

function scoring(lessons) {
  return [
    "After 13 tricks, add up the cards in the tricks you took.",
    example(["5H"], "Each heart is 1 point."),
    example(["QS"], "The queen of spades is 13 points."),
    ...lessons,
  ];
}

function theMoon(lessons) {
  return [
    "Take all 13 hearts and the queen of spades, and you have shot the moon. The table warns " +
      "everyone while one player has every point, as taking a single heart stops them.",
    ...lessons,
  ];
}

function theEnd(lessons, { rules, isTournament, fixedHands }) {
  if (isTournament) {
    return [
      `Every table of the tournament plays the same ${counted(rules.max_hands, "deal")}, ` +
        "whatever the totals.",
      "Each hand is compared with the same seat’s at the other tables. The fewer points you " +
        "take beside your three opponents, the better you stand.",
    ];
  }
  const limit = rules.max_hands ? `, or after ${counted(rules.max_hands, "hand")}` : "";
  const end = fixedHands
    ? `after ${counted(fixedHands, "hand")}`
    : `when a hand leaves someone with ${rules.target_score} or more${limit}`;
  return [`The game ends ${end}. The lowest total wins.`, ...lessons];
}
