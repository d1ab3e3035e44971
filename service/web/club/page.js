// What the club's screens share: their frame, their sections, and tables of ranks.

import { cardTag, inDisplayOrder } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { homeLink } from "../lib/routes.js";
import { profileButton } from "../people/name.js";
import { icon } from "../ui/icons.js";
import { redraw } from "../ui/lists.js";
import { topBar } from "../ui/top-bar.js";

const HOME = { link: homeLink(), label: "Home" };

export function showPage(root, { title, back = HOME }, ...content) {
  document.title = `${title} · Hearts`;
  const bar = topBar({ back, heading: el("h1", el("bdi", title)), tools: [] });
  root.replaceChildren(el("div.club", bar, el("div.club-body", content)));
}

export function retitle(root, title) {
  document.title = `${title} · Hearts`;
  redraw(root.querySelector("h1"), el("bdi", title));
}

/** A part of a page that is redrawn. It takes no room while it is empty. */
export const region = () => el("div.region");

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

const shownName = ({ name, you }) => name ?? (you ? "You" : "Anonymous");
const kindOfBot = ({ bot_level: level }) => (level ? `${level} bot` : "bot");
const isNamedAsBot = (entry) => entry.name?.toLowerCase() === kindOfBot(entry);

/** A name in a ranking. A bot has the mark that it has at a table. */
export function person(entry) {
  const { name, you, is_bot: isBot, bot_level: level } = entry;
  const mark = { role: "img", "aria-label": kindOfBot(entry), title: kindOfBot(entry) };
  return el(
    "span.person",
    profileButton(!you && entry.public_id, el("bdi", shownName(entry))),
    isBot && el("span.bot-mark", mark, icon("bot")),
    level && !isNamedAsBot(entry) && el("small", { "aria-hidden": "true" }, level),
    you && name && el("small", "you"),
  );
}

/** As `person`, where only text can go. */
export function nameInWords(entry) {
  const needsMark = entry.is_bot && !isNamedAsBot(entry);
  return needsMark ? `${shownName(entry)} (${kindOfBot(entry)})` : shownName(entry);
}

/** `columns` maps each further heading to what it shows of an entry. */
export function rankTable(entries, columns) {
  const headings = ["Rank", "Player", ...Object.keys(columns)];
  const line = (entry, index) =>
    el(
      "tr",
      { "data-key": entry.public_id ?? index, "data-mine": entry.you },
      el("td", entry.rank),
      el("th", { scope: "row" }, person(entry)),
      Object.values(columns).map((shown) => el("td", shown(entry))),
    );
  const head = el(
    "tr",
    headings.map((text) => el("th", { scope: "col" }, text)),
  );
  return el("div.box.flush", el("table.ranks", el("thead", head), el("tbody", entries.map(line))));
}
