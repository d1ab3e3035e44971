// The player's own games, and the lobby's public ones.

import { GameClient, publicGames } from "../api/client.js";
import { patiently } from "../api/http.js";
import { el, fill } from "../lib/dom.js";
import { replayLink, tableLink } from "../lib/routes.js";
import { forgetGame, savedGames, savedTokens } from "../lib/saved-games.js";
import { sleep } from "../lib/time.js";
import { counted, duration, listed, outcome, who } from "../lib/words.js";
import { isMyMove } from "../table/prompts.js";
import { linkButton } from "../ui/controls.js";

const MOST_LISTED = 6;
const LOBBY_REFRESH_MS = 5000;
const dates = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });

export async function listMyGames(section, signal) {
  const recent = savedGames()
    .filter(({ tokens }) => tokens.seat)
    .slice(0, MOST_LISTED);
  const views = await Promise.all(recent.map((saved) => viewIfStillThere(saved, signal)));
  const rows = views.filter(Boolean).map(myRow);
  fill(section, rows.length > 0 && [el("h2", "Your games"), el("ul.games", rows)]);
}

export async function followLobby(section, signal) {
  const inPhase = (phase) => patiently(() => publicGames(phase, MOST_LISTED, signal), signal);
  for (;;) {
    const [waiting, ...underWay] = await Promise.all(
      ["waiting", "playing", "passing"].map(inPhase),
    );
    const [open, watchable] = [waiting, underWay.flat()].map((views) =>
      views.filter(({ id }) => !savedTokens(id).seat).slice(0, MOST_LISTED),
    );
    const fresh = el(
      "div",
      el("h2", "Open tables"),
      open.length > 0
        ? el("ul.games", open.map(openRow))
        : el("p.empty", "None just now. Invite friends, and list your table here."),
      watchable.length > 0 && [el("h2", "Being played"), el("ul.games", watchable.map(watchRow))],
    );
    // Redrawing for nothing would take the focus off a link.
    if (fresh.innerHTML !== section.innerHTML) fill(section, [...fresh.children]);
    do await sleep(LOBBY_REFRESH_MS, signal);
    while (document.hidden);
  }
}

async function viewIfStillThere({ id, tokens }, signal) {
  try {
    return await new GameClient(id, tokens, signal).view();
  } catch (error) {
    if (error.code === "not_found") forgetGame(id);
    if (signal.aborted) throw error;
    return null;
  }
}

function myRow(view) {
  const others = view.seats.filter(({ seat, kind }) => seat !== view.you.seat && kind !== "open");
  const title = others.length > 0 ? `With ${namesOf(view, others)}` : "Your new table";
  if (view.end_reason) {
    const replay = view.hand_number > 0 && linkButton("Replay", replayLink(view.id, 1));
    return row(title, `${dates.format(new Date(view.created_at))} · ${outcome(view)}`, replay);
  }
  const state = view.phase === "waiting" ? openSeats(view) : progress(view);
  const action = linkButton("Continue", tableLink(view.id), "primary");
  return row(title, isMyMove(view) ? `Your turn · ${state}` : state, action);
}

function openRow(view) {
  const people = view.seats.filter(({ kind }) => kind === "human");
  const details = [
    openSeats(view),
    `to ${view.rules.target_score}`,
    view.turn_seconds && `${duration(view.turn_seconds)} a move`,
  ];
  const action = linkButton("Join", tableLink(view.id), "primary");
  return row(
    namesOf(view, people) || "An empty table",
    details.filter(Boolean).join(" · "),
    action,
  );
}

function watchRow(view) {
  return row(namesOf(view, view.seats), progress(view), linkButton("Watch", tableLink(view.id)));
}

function namesOf(view, seats) {
  return listed(seats.map(({ seat }) => who(view, seat)));
}

function openSeats(view) {
  return counted(view.seats.filter(({ kind }) => kind === "open").length, "open seat");
}

function progress(view) {
  return `Hand ${view.hand_number} · to ${view.rules.target_score}`;
}

function row(title, details, action) {
  return el("li", el("div", el("strong", title), el("small", details)), action);
}
