// The player's own games, and the lobby's public ones.

import { lobbyGames } from "../api/club.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { gamesLink, tableLink } from "../lib/routes.js";
import { savedTokens } from "../lib/saved-games.js";
import { invitationRow } from "../people/invitations.js";
import { linkButton } from "../ui/controls.js";
import { report } from "../ui/feedback.js";
import { moreButton, redraw, row } from "../ui/lists.js";
import { gameRow, namesOf, news, openSeats, sortedGames } from "./game-rows.js";
import { MyGames } from "./my-games.js";
import { tableTerms } from "./rule-words.js";

const MOST_LISTED = 6;
const LOBBY_PAGE = 12;
const LARGEST_PAGE = 200;

export async function listMyGames(section, banner, signal) {
  const show = ({ seats, invitations }) => {
    const { live, ended } = sortedGames(seats);
    const invited = invitations.map((each) => invitationRow(each, games));
    const rows = [...invited, ...[...live, ...ended].map(gameRow)].slice(0, MOST_LISTED);
    const all = el("a", { href: gamesLink() }, "All your games");
    const heading = el("div.list-head", { "data-key": "all" }, el("h2", "Your games"), all);
    redraw(section, rows.length > 0 && [heading, el("ul.games", rows)]);
    const urgent = news(live, invitations);
    redraw(banner, urgent && linkButton(urgent, gamesLink(), "primary"));
  };
  const games = new MyGames(MOST_LISTED, show, signal);
  // A list that cannot be read is no reason to take "Play" away.
  await games.follow().catch((error) => {
    if (error.code === "invalid_token" || !report(error)) throw error;
  });
}

export async function followLobby(section, book, mayJoin, signal) {
  const lists = [
    mayJoin && lobbyList("Open tables", ["waiting"], (view) => openRow(view, book), signal),
    lobbyList("Being played", ["playing", "passing"], (view) => watchRow(view, book), signal),
  ].filter(Boolean);
  section.append(...lists.map(({ element }) => element));
  const refresh = () => Promise.all(lists.map((list) => list.refresh()));
  await refresh();
  await keepFresh(refresh, signal);
}

function lobbyList(title, phases, rowOf, signal) {
  const isForJoining = phases.includes("waiting");
  const body = el("div.stack");
  let wanted = isForJoining ? LOBBY_PAGE : MOST_LISTED;
  const refresh = async () => {
    const found = await Promise.all(phases.map((phase) => newest(phase, wanted + 1, signal)));
    // A game that moves on between two requests is in both replies.
    const views = [...new Map(found.flat().map((view) => [view.id, view])).values()];
    views.sort((a, b) => b.created_at.localeCompare(a.created_at));
    const rows = views.slice(0, wanted).map(rowOf);
    const none = el("p.empty", "None just now. Invite friends, and list your table here.");
    redraw(body, el("h2", title), rows.length > 0 ? el("ul.games", rows) : none);
    more.hidden = views.length <= wanted;
    element.hidden = rows.length === 0 && !isForJoining;
  };
  const more = moreButton(body, () => {
    wanted += LOBBY_PAGE;
    return refresh();
  });
  const element = el("section.stack", { hidden: true, "aria-label": title }, body, more);
  return { element, refresh };
}

/** At least `count` public games, if there are so many, without this browser's own. */
async function newest(phase, count, signal) {
  const isWanted = (view) =>
    !savedTokens(view.id).seat &&
    (phase !== "waiting" || view.seats.some(({ kind }) => kind === "open"));
  const views = [];
  let cursor = null;
  do {
    const page = await lobbyGames({ phase, limit: Math.min(count, LARGEST_PAGE), cursor }, signal);
    views.push(...page.games.filter(isWanted));
    cursor = page.next_cursor;
  } while (cursor && views.length < count);
  return views;
}

function openRow(view, book) {
  const people = view.seats.filter(({ kind }) => kind === "human");
  return row({
    key: view.id,
    title: namesOf(view, people) || "An empty table",
    details: [openSeats(view), ...tableTerms(view, book)],
    actions: linkButton("Join", tableLink(view.id), "primary"),
  });
}

function watchRow(view, book) {
  return row({
    key: view.id,
    title: namesOf(view, view.seats),
    details: [`Hand ${view.hand_number}`, ...tableTerms(view, book)],
    actions: linkButton("Watch", tableLink(view.id)),
  });
}
