// Shows the screen that the URL's fragment names.

import { watchConnection, whenConnected } from "./api/connection.js";
import { ApiError } from "./api/http.js";
import { el } from "./lib/dom.js";
import { keepFresh } from "./lib/fresh.js";
import { currentPlayer, mayPlay, playerToken, watchOtherTabs } from "./lib/player.js";
import { currentRoute, homeLink, reopenScreen, rewriteLink, tableLink } from "./lib/routes.js";
import { gameToResume } from "./lib/saved-games.js";
import { applySettings } from "./lib/settings.js";
import { acceptDroppedRecords } from "./replay/import.js";
import { button } from "./ui/controls.js";
import { deadEnd } from "./ui/dead-end.js";
import { closeDialogs } from "./ui/dialog.js";
import { report } from "./ui/feedback.js";
import { isShownSuspended } from "./ui/standing.js";

// Each is fetched when it is first visited, so that the first one is shown sooner.
const SCREENS = {
  home: async () => (await import("./home/screen.js")).homeScreen,
  table: async () => (await import("./table/screen.js")).tableScreen,
  replay: async () => (await import("./replay/screen.js")).replayScreen,
  games: async () => (await import("./club/games.js")).screen,
  match: async () => (await import("./club/quick-match.js")).screen,
  leaderboard: async () => (await import("./club/leaderboard.js")).screen,
  tournaments: async () => (await import("./club/tournaments.js")).screen,
  study: async () => (await import("./club/study.js")).screen,
  hands: async () => (await import("./club/hands.js")).screen,
  guide: async () => (await import("./club/guide.js")).screen,
  me: async () => (await import("./club/player-page.js")).screen,
};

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
    await openScreen(route, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    visit.abort();
    if (concernsPlayer(error) && (await checkPlayer())) return;
    if (isResuming && error.code === "gone") location.replace(homeLink());
    else if (error.code !== "not_found")
      root.replaceChildren(deadEnd("That did not work", error.message));
    else if (isResuming) location.replace(homeLink());
    else {
      const missing = route.screen === "tournaments" ? "Tournament" : "Game";
      root.replaceChildren(
        deadEnd(`${missing} not found`, "It may be private, or the link may be wrong."),
      );
    }
  }
}

async function openScreen(route, signal) {
  await whenConnected();
  const screen = await SCREENS[route.screen]().catch(reportError);
  document.documentElement.toggleAttribute("data-visitor", !(await mayPlay(signal)));
  signal.throwIfAborted();
  // A table's stream tells of a sign-out or a suspension, but not of the suspension's end.
  const isWorthAsking = () => route.screen !== "table" || isShownSuspended();
  keepFresh(() => isWorthAsking() && checkPlayer(signal), signal).catch(report);
  if (screen) return screen(root, route, signal);
  // A browser does not try a failed import again until the page is reloaded.
  const retry = button("Try again", () => location.reload(), { kind: "primary" });
  root.replaceChildren(deadEnd("That did not load", "Check your connection.", retry));
}

/** A refusal may be the first news that the player is suspended, or this device signed out. */
const concernsPlayer = (error) => ["invalid_token", "suspended"].includes(error?.code);

/** Reads how the player stands. True if this device has been signed out, and the screen reopened. */
async function checkPlayer(signal) {
  const isSignedOut = Boolean(playerToken()) && !(await currentPlayer(signal));
  if (isSignedOut) reopenScreen();
  return isSignedOut;
}

watchConnection((lost) => {
  document.documentElement.toggleAttribute("data-offline", lost);
  document.getElementById("connection").textContent = lost ? "Connection lost. Reconnecting…" : "";
});

// So that no button needs a handler of its own for the server's refusals.
addEventListener("unhandledrejection", async (event) => {
  if (report(event.reason)) event.preventDefault();
  if (concernsPlayer(event.reason)) await checkPlayer();
});

addEventListener("click", async ({ target }) => {
  const id = target.closest("[data-profile]")?.dataset.profile;
  if (id) await (await import("./people/profile.js")).openProfile(id, visit.signal);
});

const resumed = !location.hash && gameToResume();
if (!location.hash) rewriteLink(resumed ? tableLink(resumed) : homeLink());
applySettings();
acceptDroppedRecords();
watchOtherTabs(reopenScreen);
addEventListener("hashchange", () => showScreen({ isResuming: false }));
showScreen({ isResuming: Boolean(resumed) });
