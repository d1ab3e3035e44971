// Shows the screen that the URL's fragment names.

import { watchConnection } from "./api/connection.js";
import { ApiError } from "./api/http.js";
import { homeScreen } from "./home/screen.js";
import { el } from "./lib/dom.js";
import { currentRoute, homeLink, rewriteLink, tableLink } from "./lib/routes.js";
import { gameToResume } from "./lib/saved-games.js";
import { applySettings } from "./lib/settings.js";
import { acceptDroppedRecords } from "./replay/import.js";
import { replayScreen } from "./replay/screen.js";
import { tableScreen } from "./table/screen.js";
import { deadEnd } from "./ui/dead-end.js";
import { closeDialogs } from "./ui/dialog.js";
import { report } from "./ui/feedback.js";

const SCREENS = { home: homeScreen, table: tableScreen, replay: replayScreen };

const root = document.getElementById("screen");
let visit = new AbortController();

/** A screen gets a signal that ends its requests, timers and listeners when it is left. */
async function showScreen({ isResuming }) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const route = currentRoute();
  closeDialogs();
  document.title = "Hearts";
  root.replaceChildren(el("div.loading", { role: "img", "aria-label": "Loading" }));
  root.focus({ preventScroll: true });
  scrollTo(0, 0);
  if (!route) {
    root.replaceChildren(deadEnd("Nothing here", "The link may have been cut short."));
    return;
  }
  try {
    await SCREENS[route.screen](root, route, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    visit.abort();
    if (error.code !== "not_found")
      root.replaceChildren(deadEnd("That did not work", error.message));
    else if (isResuming) location.replace(homeLink());
    else
      root.replaceChildren(
        deadEnd("Game not found", "It may be private, or the link may be wrong."),
      );
  }
}

watchConnection((lost) => {
  document.getElementById("connection").textContent = lost ? "Connection lost. Reconnecting…" : "";
});

// So that no button needs a handler of its own for the server's refusals.
addEventListener("unhandledrejection", (event) => {
  if (report(event.reason)) event.preventDefault();
});

const resumed = !location.hash && gameToResume();
if (!location.hash) rewriteLink(resumed ? tableLink(resumed) : homeLink());
applySettings();
acceptDroppedRecords();
addEventListener("hashchange", () => showScreen({ isResuming: false }));
showScreen({ isResuming: Boolean(resumed) });
