// The rules in seven steps, worded for one game's options.

import { cardTag } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { counted, directionWords, number } from "../lib/words.js";
import { openDialog } from "./dialog.js";

const STEPS = [
  ["The goal", goal],
  ["The pass", thePass],
  ["Following suit", followingSuit],
  ["Breaking hearts", breakingHearts],
  ["Scoring", scoring],
  ["The moon", theMoon],
  ["The end", theEnd],
];

export function openHowToPlay(rules, { isTournament = false } = {}) {
  const step = ([title, explain], index) =>
    el(
      "details.step",
      { open: index === 0 },
      el("summary", el("span.step-number", { "aria-hidden": "true" }, index + 1), title),
      explain(rules, isTournament).map((part) => (typeof part === "string" ? el("p", part) : part)),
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

function thePass({ passing }) {
  if (passing.every((direction) => direction === "hold")) {
    return ["There is no passing in this game: you play the cards you are dealt."];
  }
  const cycle = passing.map(directionWords).join(", ");
  return [
    "Before a hand, choose three cards to give away. Then you receive three from another player.",
    passing.length > 1
      ? `The direction changes with each hand: ${cycle}, and round again.`
      : `The pass always goes ${cycle}.`,
    example(["AS", "KS", "AH"], "High cards take tricks, so they are good to pass."),
  ];
}

function followingSuit(rules) {
  const opening = rules.opening_lead === "any_club" ? "any club" : "it";
  return [
    `Whoever holds the two of clubs opens with ${opening}. Going clockwise, everyone plays ` +
      "a card of the suit that was led. If you have none, play any card.",
    "The highest card of the suit led takes the trick, and its player leads next. Aces are high.",
    example(["7D", "KD", "AS", "3D"], "The king takes this one: the ace is not a diamond."),
    rules.points_on_first_trick
      ? "Points may be played on the first trick too."
      : "No heart or queen of spades may go on the first trick, unless you hold nothing else.",
  ];
}

function breakingHearts(rules) {
  if (!rules.hearts_must_be_broken)
    return ["In this game you may lead a heart after the first trick, broken or not."];
  const queen = {
    never: "The queen of spades does not break hearts.",
    when_discarded: "The queen of spades breaks hearts too, when she is played on another suit.",
    always: "The queen of spades breaks hearts too.",
  };
  const spared = rules.may_lead_heart_instead_of_queen ? ", or only hearts and the queen" : "";
  return [
    "You cannot lead a heart until one has been played on another suit. That breaks hearts.",
    queen[rules.queen_breaks_hearts],
    `If you hold only hearts${spared}, you may lead one anyway.`,
  ];
}

function scoring({ jack_of_diamonds: jack, no_tricks_bonus: bonus }) {
  return [
    "After 13 tricks, add up the cards in the tricks you took.",
    example(["5H"], "Each heart is 1 point."),
    example(["QS"], "The queen of spades is 13 points."),
    jack !== 0 && example(["JD"], `The jack of diamonds is ${counted(jack, "point")}.`),
    bonus !== 0 &&
      `Taking no trick at all scores ${number(bonus)}, unless someone shoots the moon.`,
  ];
}

function theMoon(rules) {
  const reward = {
    add: "You score nothing for them, and everyone else gets 26.",
    subtract: "You then take 26 off your own score.",
    add_unless_losing:
      "Everyone else gets 26. If that would end the game with you losing, you take 26 off instead.",
  };
  return [
    "Take all 13 hearts and the queen of spades, and you have shot the moon.",
    reward[rules.moon],
    rules.sun_doubles && "Take all 13 tricks as well, and it counts 52.",
    "The table warns you while one player has every point. Taking a single heart stops them.",
  ];
}

function theEnd(rules, isTournament) {
  if (isTournament) {
    return [
      `Every table of the tournament plays the same ${counted(rules.max_hands, "deal")}, ` +
        "whatever the totals.",
      "Each hand is compared with the same seat’s at the other tables. The fewer points you " +
        "take beside your three opponents, the better you stand.",
    ];
  }
  const limit = rules.max_hands ? `, or after ${counted(rules.max_hands, "hand")}` : "";
  return [
    `The game ends when a hand leaves someone with ${rules.target_score} or more${limit}. ` +
      "The lowest total wins.",
    theTie(rules),
  ];
}

/** The hand limit ends a game even on a tie. */
function theTie({ ties, max_hands: limit }) {
  if (ties !== "play_on" || limit === 1) return "Equal lowest totals share the win.";
  if (!limit) return "If the lowest totals are equal, another hand is played.";
  return `After hand ${limit}, equal lowest totals share the win. Before it, the game goes on.`;
}
