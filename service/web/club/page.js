// What the club's screens share: their frame, their sections, and tables of ranks.

import { cardTag, inDisplayOrder } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { homeLink } from "../lib/routes.js";
import { capitalised } from "../lib/words.js";
import { topBar } from "../ui/top-bar.js";

const HOME = { link: homeLink(), label: "Home" };

export function showPage(root, { title, back = HOME }, ...content) {
  document.title = `${title} · Hearts`;
  const bar = topBar({ back, heading: el("h1", el("bdi", title)), tools: [] });
  root.replaceChildren(el("div.club", bar, el("div.club-body", content)));
}

export function section(title, ...content) {
  return el("section.club-section", el("h2", title), content);
}

export const box = (...content) => el("div.box.stack", content);

/** Links that look like a row of tabs. Each of `choices` is `[label, link, isCurrent]`. */
export function tabs(label, choices) {
  const tab = ([text, href, isCurrent]) =>
    el("a", { href, "aria-current": isCurrent && "page" }, text);
  return el("nav.tabs", { "aria-label": label }, choices.map(tab));
}

/** Large numbers with a caption each, from `[caption, value]` pairs. */
export function figures(pairs) {
  const figure = ([caption, value]) => el("div", el("dt", caption), el("dd", `${value}`));
  return el("dl.figures", pairs.map(figure));
}

export const cardRow = (cards) => el("span.tags", inDisplayOrder(cards).map(cardTag));
export const percentage = (score) => `${Math.round(score * 10) / 10}%`;

export function shownName({ name, you, bot_level: level }) {
  return level ? `${capitalised(level)} bot` : (name ?? (you ? "You" : "Anonymous"));
}

/** `columns` maps each further heading to what it shows of an entry. */
export function rankTable(entries, columns) {
  const headings = ["Rank", "Player", ...Object.keys(columns)];
  const line = (entry, index) =>
    el(
      "tr",
      { "data-key": index, "data-mine": entry.you },
      el("td", entry.rank),
      el(
        "th",
        { scope: "row" },
        el(
          "span.person",
          el("bdi", shownName(entry)),
          entry.you && entry.name && el("small", "you"),
          entry.is_bot && !entry.bot_level && el("small", "bot"),
        ),
      ),
      Object.values(columns).map((shown) => el("td", shown(entry))),
    );
  const head = el(
    "tr",
    headings.map((text) => el("th", { scope: "col" }, text)),
  );
  return el("div.box.flush", el("table.ranks", el("thead", head), el("tbody", entries.map(line))));
}
