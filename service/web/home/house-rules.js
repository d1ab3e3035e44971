// The house-rules form, built from `/v1/rules`. An option added later shows in the server's words.

import { el, fill } from "../lib/dom.js";
import { changeSettings, settings } from "../lib/settings.js";
import { capitalised, directionWords, listed } from "../lib/words.js";
import { checkbox, field, select } from "../ui/controls.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { keptForm } from "../ui/kept-form.js";

// A label, and help where the server's description is worded for programmers.
const WORDING = {
  target_score: ["Game to"],
  max_hands: [
    "Most hands",
    "The game also ends after this many. Leave it empty to play to the score.",
  ],
  passing: ["Passing", "The directions, hand by hand."],
  queen_breaks_hearts: [
    "The queen breaks hearts",
    "Whether the queen of spades does, as a heart would.",
  ],
  may_lead_heart_instead_of_queen: ["A heart instead of the queen"],
  points_on_first_trick: ["Points on the first trick"],
  moon: ["Shooting the moon", "Who the 26 points go to."],
  sun_doubles: ["Shooting the sun"],
  no_tricks_bonus: ["Bonus for no tricks"],
};
const VALUE_LABELS = {
  add: "Others add 26",
  subtract: "Shooter subtracts 26",
  add_unless_losing: "Add, unless that loses",
  omnibus: "Omnibus (J♦ −10)",
  open_spiel: "OpenSpiel",
};
const PASSING_CYCLES = [["left", "right", "across"], ["left", "right"], ["left"], ["hold"]];

/** The whole set of rules that a new game would have. */
export function chosenRules(book) {
  return { ...book.presets[settings.rules.preset ?? book.default_preset], ...settings.rules };
}

export function describeChanges(book) {
  const changed = differences(chosenRules(book), book.presets[book.default_preset]);
  const labels = Object.keys(changed)
    .filter((name) => name !== "target_score")
    .map((name) => labelOf(name).toLowerCase());
  return labels.length > 0 ? `House rules: ${listed(labels)}.` : "";
}

export function openHouseRules(book, onSaved) {
  let rules = chosenRules(book);
  const options = el("div.stack.rule-options");
  const showOptions = () => {
    const optionField = ([name, option]) => {
      const input = control(option, rules[name], (value) => (rules[name] = value));
      return field(
        labelOf(name),
        input,
        WORDING[name]?.[1] ?? option.description.replaceAll("`", ""),
      );
    };
    fill(options, Object.entries(book.options).map(optionField));
  };
  const onchange = ({ target }) => {
    rules = { ...book.presets[target.value] };
    showOptions();
  };
  const save = () => {
    changeSettings({
      rules: { preset: rules.preset, ...differences(rules, book.presets[rules.preset]) },
    });
    closeDialogs();
    onSaved();
  };
  showOptions();
  const presets = select(Object.keys(book.presets).map(choiceOf), rules.preset, { onchange });
  const preset = field("Start from", presets, "Choosing one resets the rules below.");
  openDialog("House rules", keptForm("rules", [preset, options], "Use these rules", save));
}

function control({ type, values, minimum, maximum, default: usual }, value, set) {
  if (type === "boolean") return checkbox(value, { onchange: ({ target }) => set(target.checked) });
  if (type === "string") {
    return select(values.map(choiceOf), value, { onchange: ({ target }) => set(target.value) });
  }
  if (type === "array") {
    const cycleChoice = (cycle) => [`${cycle}`, capitalised(cycle.map(directionWords).join(", "))];
    const onchange = ({ target }) => set(target.value.split(","));
    return select([usual, ...PASSING_CYCLES].map(cycleChoice), `${value}`, { onchange });
  }
  const oninput = ({ target }) => set(target.value === "" ? null : target.valueAsNumber);
  const bounds = { min: minimum, max: maximum, required: usual !== null };
  return el("input", { type: "number", value, oninput, ...bounds });
}

function differences(rules, base) {
  const differs = ([name, value]) => name !== "preset" && `${value}` !== `${base[name]}`;
  return Object.fromEntries(Object.entries(rules).filter(differs));
}

function labelOf(name) {
  return WORDING[name]?.[0] ?? spelledOut(name);
}

function choiceOf(value) {
  return [value, VALUE_LABELS[value] ?? spelledOut(value)];
}

function spelledOut(name) {
  return capitalised(name.replaceAll("_", " "));
}
