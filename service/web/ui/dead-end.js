// The screen for a link that leads nowhere.

import { cardFace } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { homeLink } from "../lib/routes.js";
import { linkButton } from "./controls.js";

export function deadEnd(title, explanation, wayOn = null) {
  const home = linkButton("Go to the start", homeLink(), wayOn ? "plain" : "primary");
  return el(
    "section.dead-end",
    el("div", { "aria-hidden": "true" }, cardFace("QS")),
    el("h1", title),
    el("p", explanation),
    el("div.button-row", wayOn, home),
  );
}
