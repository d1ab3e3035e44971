// A live game: opens it, then presents its events until it is over.

import { Feed } from "../api/feed.js";
import { reopenScreen, rewriteLink, tableLink } from "../lib/routes.js";
import { saveTokens, seatsOutlastReload } from "../lib/saved-games.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { showIfDamaged } from "../replay/audit.js";
import { toast } from "../ui/feedback.js";
import { adoptToken, openGame } from "../ui/open-game.js";
import { watchForRematch } from "../ui/rematch.js";
import { resumeRenaming } from "./menu.js";
import { present } from "./presenter.js";
import { puzzleOf } from "./puzzle.js";
import { Table } from "./table.js";

export function tableScreen(root, route, signal) {
  return showTable(root, route, signal).catch(showIfDamaged(root, route.id, signal));
}

async function showTable(root, { id, token }, signal) {
  if (token) {
    // Out of the address bar, where it would be shared by accident.
    rewriteLink(tableLink(id));
    await adoptToken(id, token, signal);
  }
  const { game, view } = await openGame(id, signal);
  if (view.you && game.tokens.seat) saveTokens(id, game.tokens);
  if (view.you && !seatsOutlastReload()) {
    toast("This browser cannot save your seat. To come back, keep your seat’s link from the menu.");
  }

  const puzzle = await puzzleOf(view, signal);
  const scored = await resultToShow(game, view);
  const feed = new Feed(game, view);
  const table = new Table(game, feed, puzzle, signal);
  table.lastScored = scored;
  root.replaceChildren(table.element);
  table.show(view);
  resumeRenaming(game, view);
  try {
    if (scored && !view.end_reason) {
      await table.showHandResult();
      signal.throwIfAborted();
      table.show(view);
    }
    for await (const step of feed) await present(table, step);
    await watchForRating(table);
    if (!puzzle) table.show(await watchForRematch(game, table.view));
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    reopenScreen();
  }
}

/** The last hand, if it ended the game, or if this tab left before its result had been read. */
function resultToShow(game, { id, phase, scores, tricks }) {
  const key = `results-seen.${id}`;
  const isUnread = loadForTab(key, null) === scores.length - 1 && tricks.length === 0;
  if (phase === "finished" || isUnread) return game.hand(scores.length);
  saveForTab(key, scores.length);
  return null;
}

async function watchForRating(table) {
  const isUnrated = ({ rating, rating_change: change }) => rating !== null && change === null;
  while (table.view.seats.some(isUnrated)) table.show(await table.game.waitForRating());
}
