// One titled part of the analysis beside the board.

import { el } from "../lib/dom.js";

export function section(title, ...content) {
  return el("section.analysis-section.stack", { "aria-label": title }, el("h2", title), content);
}

/** On a phone the analysis is below the board, so the board and any verdict are scrolled to. */
export function showOnBoard(replay, index) {
  replay.seek(index);
  replay.update({ wasChosen: true });
  scrollTo(0, 0);
  const verdict = document.querySelector(".verdict:not(:empty)");
  verdict?.scrollIntoView({ block: "nearest" });
  verdict?.focus({ preventScroll: true });
}
