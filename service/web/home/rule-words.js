// A table's rules in the words of `/v1/rules`.

import { counted, directionWords, duration, number, shortLength } from "../lib/words.js";

/** What an option's `phrases` or `lessons` say of a value, if anything. */
export function worded(option, texts, value) {
  const items = [value].flat();
  const other = `${value}` === `${option.default}` ? undefined : texts["*"];
  const text = texts[[...new Set(items)].join()] ?? other;
  return text?.replace("{}", items.map(directionWords).map(number).join(", "));
}

/** The rules that differ from the standard ones, but for the target score. */
export function unusualRules(rules, book) {
  return Object.entries(book.options)
    .filter(([name]) => name !== "target_score" && name in rules)
    .filter(([name, option]) => `${rules[name]}` !== `${option.default}`)
    .map(([name, option]) => worded(option, option.phrases, rules[name]));
}

/** All that somebody should know before sitting down. `table` is a game's view, or a pool. */
export function tableTerms(table, book) {
  const rules = table.fixed_hands ? { ...table.rules, max_hands: null } : table.rules;
  return [
    shortLength(table).toLowerCase(),
    table.turn_seconds && `${duration(table.turn_seconds)} a move`,
    table.forfeit_after && `${counted(table.forfeit_after, "timeout")} in a row resign`,
    table.assistance === "off" && "no assistance",
    ...unusualRules(rules, book),
  ].filter(Boolean);
}
