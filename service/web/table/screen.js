// A live game: opens it, then presents its events until it is over.

import { Feed } from "../api/feed.js";
import { reopenScreen, rewriteLink, tableLink } from "../lib/routes.js";
import { saveTokens, seatsOutlastReload } from "../lib/saved-games.js";
import { toast } from "../ui/feedback.js";
import { adoptToken, openGame } from "../ui/open-game.js";
import { present } from "./presenter.js";
import { Table } from "./table.js";

export async function tableScreen(root, { id, token }, signal) {
  if (token) {
    // Out of the address bar, where it would be shared by accident.
    rewriteLink(tableLink(id));
    await adoptToken(id, token, signal);
  }
  const { game, view } = await openGame(id, signal);
  if (view.you) saveTokens(id, game.tokens);
  if (view.you && !seatsOutlastReload()) {
    toast("This browser cannot save your seat. To come back, keep your seat’s link from the menu.");
  }

  const feed = new Feed(game, view);
  const table = new Table(game, feed, signal);
  root.replaceChildren(table.element);
  table.show(view);
  try {
    for await (const step of feed) await present(table, step);
    await watchForRematch(table);
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    reopenScreen();
  }
}

async function watchForRematch(table) {
  while (table.view.hand_number > 0 && !table.view.rematch_id) {
    const view = await table.game.waitForChange(table.view.version);
    if (view.rematch_id) table.show(view);
  }
}
