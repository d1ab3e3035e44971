// Lists that are read a page at a time, or redrawn as they change, and keep the focus meanwhile.

import { el, fill } from "../lib/dom.js";
import { button } from "./controls.js";

const FOCUSABLE = "a[href], button";
const days = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const moments = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

export const day = (time) => days.format(new Date(time));
export const moment = (time) => moments.format(new Date(time));

/** `key` names the line, so that the focus can find it again after a redraw. */
export function row({ key, title, details, actions }) {
  const parts = details
    .filter(Boolean)
    .map((part, index, all) => [el("span", part, index < all.length - 1 && "\u00a0·"), " "]);
  return el("li", { "data-key": key }, el("div", el("strong", title), el("small", parts)), actions);
}

/** Like `fill`, but what has not changed stays in place, so neither a tap nor the focus is lost. */
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const line = focused?.closest("[data-key]");
  const place = line ? controlsOf(line).indexOf(focused) : 0;
  patch(container, el("div", children));
  if (!focused || focused.isConnected) return;
  const same = linesOf(container).find(({ dataset }) => dataset.key === line?.dataset.key);
  focusIn(same ?? container, place);
}

function patch(shown, fresh) {
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const [index, node] of after.entries()) {
    const old = before[index];
    if (old?.isEqualNode(node)) continue;
    // A control is replaced whole, or it would keep its old listeners.
    const isAlike = old?.cloneNode().isEqualNode(node.cloneNode()) && !old.matches(FOCUSABLE);
    if (isAlike) patch(old, node);
    else if (old) old.replaceWith(node);
    else shown.append(node);
  }
  for (const extra of before.slice(after.length)) extra.remove();
}

/** A button that adds lines to `container`. The focus goes on to the first new one. */
export function moreButton(container, showMore) {
  return button("Show more", async () => {
    const before = new Set(linesOf(container).map(({ dataset }) => dataset.key));
    await showMore();
    const first = linesOf(container).find(({ dataset }) => !before.has(dataset.key));
    focusIn(first ?? container);
  });
}

/**
 * Resolves to a list once its first page has come. `read(cursor)` gives a page of the API's,
 * whose lines are under `field`, and `draw(lines, page)` draws all that have been read.
 */
export async function pagedList({ read, field, draw, empty }) {
  const body = el("div.stack");
  const lines = [];
  let cursor = null;
  const showPage = async () => {
    const page = await read(cursor);
    lines.push(...page[field]);
    cursor = page.next_cursor;
    more.hidden = cursor === null;
    fill(body, lines.length > 0 ? draw(lines, page) : el("p.empty", empty));
  };
  const more = moreButton(body, showPage);
  await showPage();
  return el("div.stack", body, more);
}

const linesOf = (container) => [...container.querySelectorAll("[data-key]")];
const controlsOf = (element) => [...element.querySelectorAll(FOCUSABLE)];

function focusIn(element, place = 0) {
  const controls = controlsOf(element);
  if (controls.length === 0) element.tabIndex = -1;
  (controls[place] ?? controls[0] ?? element).focus();
}
