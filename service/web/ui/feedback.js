// Passing messages, for the eye and for screen readers.

import { ApiError } from "../api/http.js";
import { el } from "../lib/dom.js";

const TOAST_MS = 6000;
const LINES_KEPT = 12;

export function announce(sentence) {
  const log = document.getElementById("narration");
  log.append(el("p", sentence));
  while (log.childElementCount > LINES_KEPT) log.firstChild.remove();
}

export function toast(sentence) {
  document.querySelector(".toast")?.remove();
  const note = el("p.toast", { role: "alert" }, sentence);
  // An open dialog hides the rest of the page from screen readers, and covers it.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Shows a refusal, and ignores work that ended with its screen. False for any other error. */
export function report(error) {
  if (error instanceof ApiError) toast(error.message);
  return error instanceof ApiError || error?.name === "AbortError";
}
