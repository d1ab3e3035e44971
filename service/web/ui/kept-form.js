// A form that a reload does not empty, and that shows a refusal beside the field at fault.

import { el, setAttributes } from "../lib/dom.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { form } from "./controls.js";

const forgetDraft = () => saveForTab("draft", null);
addEventListener("hashchange", forgetDraft);
addEventListener("close", forgetDraft, { capture: true });

/** Whether the form was half filled when the page was reloaded. */
export const hasDraft = (id) => loadForTab("draft", null)?.id === id;

/** As `form`. `id` tells this form's draft from another's. */
export function keptForm(id, fields, submitLabel, action) {
  const element = form(fields, submitLabel, async (values) => {
    try {
      await action(values);
      if (hasDraft(id)) forgetDraft();
    } catch (error) {
      if (!showRefusal(element, error)) throw error;
    }
  });
  if (hasDraft(id)) restore(element, loadForTab("draft").values);
  const keep = () => saveForTab("draft", { id, values: controlsOf(element).map(contentOf) });
  element.addEventListener("change", keep);
  element.addEventListener("input", ({ target }) => {
    showFault(target, null);
    keep();
  });
  return element;
}

/** Null takes the words away again. */
export function showFault(input, words) {
  const field = input.closest(".field");
  if (field?.nextElementSibling?.matches(".fault")) field.nextElementSibling.remove();
  const id = `fault-in-${input.name}`;
  setAttributes(input, { "aria-invalid": words && "true", "aria-describedby": words && id });
  if (words) field.after(el("p.fault", { id, role: "alert" }, words));
}

function showRefusal(element, { errors = [] }) {
  for (const { pointer, detail } of errors) {
    const input = controlsOf(element).find(({ name }) => name && pointer.endsWith(`/${name}`));
    if (!input?.closest(".field")) continue;
    showFault(input, detail);
    input.focus();
    return true;
  }
  return false;
}

const controlsOf = (element) => [...element.querySelectorAll("input, select")];
const isTicked = ({ type }) => type === "checkbox" || type === "radio";
const contentOf = (control) => (isTicked(control) ? control.checked : control.value);

function restore(element, values) {
  values.forEach((value, index) => {
    // Looked up each time, as a change to one control may replace those after it.
    const control = controlsOf(element)[index];
    if (!control || contentOf(control) === value) return;
    control[isTicked(control) ? "checked" : "value"] = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  });
}
