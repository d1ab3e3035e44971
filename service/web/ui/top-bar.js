// The bar above the table and the replay.

import { el } from "../lib/dom.js";
import { icon } from "./icons.js";

export function topBar({ back, heading, tools }) {
  const way = { href: back.link, "aria-label": back.label, title: back.label };
  return el(
    "header.top-bar",
    el("a.icon-button", way, icon("back")),
    el("div.top-bar-heading", heading),
    el("div.top-bar-tools", tools),
  );
}
