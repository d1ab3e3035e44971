// The filters of hand search. One that cannot be read is named, whether typed or in the address.

import { el } from "../lib/dom.js";
import { field, select } from "../ui/controls.js";
import { showFault } from "../ui/kept-form.js";

const QUEEN = [
  ["", "Either way"],
  ["true", "I took her"],
  ["false", "I did not"],
];
const MOON = [
  ["", "Either way"],
  ["made", "I shot it"],
  ["conceded", "Another did"],
];
// Text, since a field for numbers hides what was typed unless it is one.
const POINTS = { inputmode: "numeric", pattern: "\\s*-?\\d{1,2}\\s*", autocomplete: "off" };
const DAY = { type: "date", min: "2000-01-01", max: "2999-12-31" };
const EXPECTED = {
  took_queen: "one of the choices",
  moon: "one of the choices",
  min_points: "a whole number from −99 to 99",
  since: "a date from 2000 to 2999",
};

export class HandFilters {
  #controls;
  /** As they were given, since a control drops a value that it cannot show. */
  #values = {};

  constructor(parameters, onChange) {
    const fields = [
      field("The queen", select(QUEEN, "", { name: "took_queen" })),
      field("The moon", select(MOON, "", { name: "moon" })),
      field("Points, at least", el("input", { name: "min_points", ...POINTS })),
      field("Since", el("input", { name: "since", ...DAY })),
    ];
    const attributes = { role: "search", novalidate: true };
    this.element = el(
      "form.box.filters",
      { ...attributes, onsubmit: (event) => event.preventDefault() },
      fields.map((each) => el("div.stack", each)),
    );
    this.#controls = [...this.element.elements];
    for (const control of this.#controls) {
      this.#values[control.name] = parameters.get(control.name) ?? "";
      control.value = this.#values[control.name];
      this.#mark(control);
    }
    const changed = ({ target }) => {
      this.#values[target.name] = target.value;
      this.#mark(target);
      onChange();
    };
    this.element.addEventListener("input", changed);
    // Half a date has no value, so typing or clearing one makes no `input` event.
    this.element.addEventListener("focusout", (event) => {
      const { value, name, validity, ariaInvalid } = event.target;
      if (validity.badInput || (ariaInvalid && value === this.#values[name])) changed(event);
    });
  }

  /** By name, without those that are left empty. */
  get given() {
    const values = Object.entries(this.#values).map(([name, value]) => [name, value.trim()]);
    return Object.fromEntries(values.filter(([, value]) => value !== ""));
  }

  get hasFault() {
    return this.#controls.some(({ ariaInvalid }) => ariaInvalid);
  }

  #mark(control) {
    const given = this.#values[control.name];
    const isGood = given.trim() === "" ? !control.validity.badInput : isShown(control, given);
    const subject = given ? `“${given}”` : "That";
    showFault(control, isGood ? null : `${subject} is not ${EXPECTED[control.name]}.`);
  }
}

function isShown(control, value) {
  return control.value === value && control.validity.valid;
}
