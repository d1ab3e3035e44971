// One titled part of the analysis beside the board.

import { el } from "../lib/dom.js";

export function section(title, ...content) {
  return el("section.analysis-section.stack", { "aria-label": title }, el("h2", title), content);
}

/** On a phone the analysis is below the board, which has to be scrolled back to. */
export function showOnBoard(replay, index) {
  scrollTo(0, 0);
  return replay.seek(index);
}
