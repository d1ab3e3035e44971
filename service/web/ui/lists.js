// Lists that are read a page at a time, or redrawn as they change, and keep the focus meanwhile.

import { el } from "../lib/dom.js";
import { button } from "./controls.js";

const FOCUSABLE = "a[href], button";
const DAY = { day: "numeric", month: "short" };
const MOMENT = { ...DAY, hour: "2-digit", minute: "2-digit" };
const [days, moments, oldMoments] = [DAY, MOMENT, { ...MOMENT, year: "numeric" }].map(
  (parts) => new Intl.DateTimeFormat("en-GB", parts),
);

export const day = (time) => days.format(new Date(time));

export function moment(time) {
  const date = new Date(time);
  return (date.getFullYear() === new Date().getFullYear() ? moments : oldMoments).format(date);
}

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
  focusIn(same ?? container, place, { preventScroll: true });
}

function patch(shown, fresh) {
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const [index, node] of after.entries()) {
    const old = before[index];
    if (old?.nodeName === node.nodeName) keepState(old, node);
    if (old?.isEqualNode(node)) continue;
    // A control is replaced whole, or it would keep its old listeners.
    const isAlike = old?.cloneNode().isEqualNode(node.cloneNode()) && !old.matches(FOCUSABLE);
    if (isAlike) patch(old, node);
    else if (old) old.replaceWith(node);
    else shown.append(node);
  }
  for (const extra of before.slice(after.length)) extra.remove();
}

/** What the reader did to an element is no change in what it says. */
function keepState(old, node) {
  if (old instanceof HTMLDetailsElement) node.open = old.open;
  if (old === document.activeElement && old.tabIndex < 0) node.tabIndex = -1;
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
 * `read(cursor)` gives a page of the API's, whose lines are under `field`. `draw(lines, page)`
 * draws all that have been read, and `empty()` says that there are none. The list's `refresh`
 * reads as many pages as are shown, and `restart` only the first.
 */
export function pagedList({ read, field, draw, empty, onDrawn }) {
  const body = el("div.stack");
  let pages = [];
  let queue = Promise.resolve();
  const show = async (kept, count) => {
    const found = [...kept];
    while (found.length < count && found.at(-1)?.next_cursor !== null) {
      found.push(await read(found.at(-1)?.next_cursor));
    }
    pages = found;
    const [lines, last] = [pages.flatMap((page) => page[field]), pages.at(-1)];
    redraw(body, lines.length > 0 ? draw(lines, last) : el("p.empty", empty()));
    more.hidden = last.next_cursor === null;
    await onDrawn?.(lines, last);
  };
  // One read at a time, so that an earlier reply is never drawn over a later one.
  const inTurn = (task) => () => {
    queue = queue.then(task, task);
    return queue;
  };
  const more = moreButton(
    body,
    inTurn(() => show(pages, pages.length + 1)),
  );
  return {
    element: el("div.stack", body, more),
    refresh: inTurn(() => show([], pages.length || 1)),
    restart: inTurn(() => show([], 1)),
  };
}

const linesOf = (container) => [...container.querySelectorAll("[data-key]")];
const controlsOf = (element) => [...element.querySelectorAll(FOCUSABLE)];

function focusIn(element, place = 0, options = {}) {
  const controls = controlsOf(element);
  if (controls.length === 0) element.tabIndex = -1;
  (controls[place] ?? controls[0] ?? element).focus(options);
}
