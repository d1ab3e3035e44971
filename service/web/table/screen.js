// A game's table: opens it, then presents whatever its stream tells.

import { Feed } from "../api/feed.js";
import { rewriteLink, tableLink } from "../lib/routes.js";
import { saveTokens, seatsOutlastReload } from "../lib/saved-games.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { showIfDamaged } from "../replay/audit.js";
import { toast } from "../ui/feedback.js";
import { adoptToken, openGame, reopenIfCutOff } from "../ui/open-game.js";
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
  const table = new Table({ game, feed: new Feed(game, view), view, puzzle }, signal);
  table.lastScored = scored;
  root.replaceChildren(table.element);
  table.show(view);
  resumeRenaming(game, view);
  await Promise.all([follow(table), presentAll(table)]).catch(reopenIfCutOff);
}

function follow(table) {
  const { chat, feed, view } = table;
  return feed.follow(chat && view.chat !== "off" ? ["presence", "messages"] : ["presence"], {
    presence: ({ connected }) => table.showPresence(connected),
    message_sent: (message) => chat.add(message),
    message_removed: ({ id }) => chat.remove(id),
  });
}

async function presentAll(table) {
  if (table.lastScored && !table.view.end_reason) {
    await table.showHandResult();
    table.signal.throwIfAborted();
    table.show(table.view);
  }
  for await (const step of table.feed) await present(table, step);
}

/** The last hand, if it ended the game, or if this tab left before its result had been read. */
function resultToShow(game, { id, phase, scores, tricks }) {
  const key = `results-seen.${id}`;
  const isUnread = loadForTab(key, null) === scores.length - 1 && tricks.length === 0;
  if (phase === "finished" || isUnread) return game.hand(scores.length);
  saveForTab(key, scores.length);
  return null;
}
