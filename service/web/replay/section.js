// One titled part of the analysis beside the board.

import { el } from "../lib/dom.js";

export function section(title, ...content) {
  return el("section.analysis-section.stack", { "aria-label": title }, el("h2", title), content);
}
