// A table's rules in a few words each, for choosing between tables.

import { counted, directionWords, duration, signed } from "../lib/words.js";

const WORDS = {
  max_hands: (hands) => `at most ${counted(hands, "hand")}`,
  passing: (cycle) =>
    cycle.every((direction) => direction === "hold")
      ? "no passing"
      : `passing ${cycle.map(directionWords).join(", ")}`,
  queen_breaks_hearts: (when) =>
    when === "always" ? "Q♠ breaks hearts" : "a discarded Q♠ breaks hearts",
  hearts_must_be_broken: () => "hearts may be led at any time",
  may_lead_heart_instead_of_queen: () => "a heart may be led instead of Q♠",
  points_on_first_trick: () => "points on the first trick",
  opening_lead: () => "any club opens",
  moon: (rule) =>
    rule === "subtract" ? "a moon subtracts 26" : "a moon adds 26, unless that loses",
  sun_doubles: () => "all 13 tricks count 52",
  jack_of_diamonds: (points) => `J♦ ${signed(points)}`,
  no_tricks_bonus: (points) => `no tricks ${signed(points)}`,
  ties: () => "ties play on",
};

/** The rules that differ from the standard ones, but for the target score. */
export function unusualRules(rules, book) {
  const usual = book.presets[book.default_preset];
  const inWords = (name) =>
    WORDS[name]?.(rules[name]) ?? `${name.replaceAll("_", " ")}: ${rules[name]}`;
  return Object.keys(book.options)
    .filter((name) => name !== "target_score" && name in rules)
    .filter((name) => `${rules[name]}` !== `${usual[name]}`)
    .map(inWords);
}

/** All that somebody should know before sitting down. `table` is a game's view, or a pool. */
export function tableTerms(table, book) {
  return [
    `to ${table.rules.target_score}`,
    table.turn_seconds && `${duration(table.turn_seconds)} a move`,
    table.forfeit_after && `${counted(table.forfeit_after, "timeout")} in a row resign`,
    table.assistance === "off" && "no assistance",
    ...unusualRules(table.rules, book),
  ].filter(Boolean);
}
