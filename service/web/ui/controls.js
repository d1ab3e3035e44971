// Buttons and form fields.

import { el } from "../lib/dom.js";
import { icon } from "./icons.js";

const LONGEST_NAME = 64;

/** While an async `action` runs, the button shows it, and further presses do nothing. */
export function button(label, action, { kind = "plain", iconName } = {}) {
  const element = el(
    `button.button.${kind}`,
    { type: "button" },
    iconName && icon(iconName),
    label,
  );
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

export function iconButton(iconName, label, action) {
  const attributes = { type: "button", "aria-label": label, title: label, onclick: () => action() };
  return el("button.icon-button", attributes, icon(iconName));
}

export function linkButton(label, href, kind = "plain") {
  return el(`a.button.${kind}`, { href }, label);
}

/** It is hidden from a visitor to a closed server, who would only be refused. */
export function forMembers(element) {
  element.classList.add("for-members");
  return element;
}

/** `action` gets the fields' values by name. */
export function form(fields, submitLabel, action) {
  const submit = el("button.button.primary", submitLabel);
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () => action(Object.fromEntries(new FormData(event.target))));
  };
  return el("form.stack", { onsubmit }, fields, submit);
}

export function field(label, control, help) {
  const words = el("span.field-words", label, help && el("small", help));
  return el("label.field", words, control);
}

export function nameField(value, attributes = {}) {
  const input = el("input", {
    name: "name",
    value,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    dir: "auto",
    ...attributes,
  });
  return field("Your name", input);
}

export function checkbox(checked, attributes) {
  return el("input.switch", { type: "checkbox", checked, ...attributes });
}

/** `choices` are `[value, label]` pairs, here and in `segments`. */
export function select(choices, chosen, attributes = {}) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen }, label);
  return el("select", attributes, choices.map(option));
}

export function segments({ legend, name, choices, chosen, onChoose }) {
  const segment = ([value, label]) => {
    const onchange = () => onChoose?.(value);
    const radio = el("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return el("label", radio, el("span", label));
  };
  return el("fieldset.segments", el("legend", legend), el("div", choices.map(segment)));
}

async function whileBusy(element, action) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await action();
  } finally {
    element.removeAttribute("aria-busy");
  }
}
