// A line for each of one's own games, and their order.

import { GameClient } from "../api/client.js";
import { el } from "../lib/dom.js";
import { unseatedImport } from "../lib/imports.js";
import { playerToken } from "../lib/player.js";
import { replayLink, seatChoiceLink, tableLink } from "../lib/routes.js";
import { savedGame, savedTokens, seatTokens } from "../lib/saved-games.js";
import { counted, listed, nameOf, outcome, signed, who, whom } from "../lib/words.js";
import { isBotPlayingForMe, isMyMove } from "../table/prompts.js";
import { ending } from "../table/puzzle.js";
import { button, linkButton } from "../ui/controls.js";
import { moment, row } from "../ui/lists.js";
import { chooseSeat } from "../ui/open-game.js";
import { joinRematch } from "../ui/rematch.js";

/** `{live, ended}`. Among the live, those where people are waiting for this seat come first. */
export function sortedGames(seats) {
  const ids = new Set(seats.map(({ view }) => view.id));
  const isLive = ({ view, rematch }) => !view.end_reason || (rematch && !ids.has(rematch.id));
  const urgency = (seat) => 2 * isRematchOffer(seat) + keepsOthersWaiting(seat);
  const live = seats.filter(isLive).sort((a, b) => urgency(b) - urgency(a));
  const ended = seats.filter((seat) => !isLive(seat)).map((seat) => ({ ...seat, rematch: null }));
  return { live, ended };
}

/** What among the live games should not wait until the list is scrolled to. Null if nothing. */
export function news(live, invitations) {
  if (invitations.length > 0) return "An invitation is waiting";
  if (live.some(isRematchOffer)) return "A rematch is waiting";
  const turns = live.filter(keepsOthersWaiting).length;
  return turns > 0 ? `Your move in ${counted(turns, "game")}` : null;
}

export function gameRow(seat) {
  const { view, puzzle } = seat;
  if (!view.you) return importRow(view);
  const others = view.seats.filter(({ seat, kind }) => seat !== view.you.seat && kind !== "open");
  const company = others.length > 0 ? `With ${namesOf(view, others)}` : "Your new table";
  const title = puzzle ? `A puzzle from hand ${view.hand_number}` : company;
  const isOneOfSeveral = seatTokens(savedGame(view.id)).length > 1;
  const details = [
    ...(view.end_reason ? result(seat) : state(seat)),
    moment(view.created_at),
    view.tournament_id && "tournament",
    view.dealing === "imported" && "imported",
    isOneOfSeveral && el("span", "as ", el("bdi", nameOf(view, view.you.seat))),
  ];
  return row({ key: `${view.id} ${view.you.seat}`, title, details, actions: action(seat) });
}

/** A game that the player imported, and has no seat in. */
function importRow(view) {
  const { id, end_reason: isOver } = view;
  const links = [
    !isOver && unseatedImport(id) && linkButton("Choose a seat", seatChoiceLink(id)),
    (isOver || view.scores.length > 0) && linkButton("Replay", replayLink(id, 1)),
    linkButton("Watch", tableLink(id)),
  ];
  return row({
    key: id,
    title: namesOf(view, view.seats),
    details: [
      isOver ? outcome(view) : `Stops in hand ${view.hand_number}`,
      moment(view.created_at),
      "imported",
    ],
    actions: links.find(Boolean),
  });
}

export function namesOf(view, seats) {
  return listed(seats.map(({ seat }) => who(view, seat)));
}

export function openSeats(view) {
  return counted(view.seats.filter(({ kind }) => kind === "open").length, "open seat");
}

function result({ view, puzzle }) {
  const change = view.seats[view.you.seat].rating_change;
  const rated = typeof change === "number" && `rating ${signed(Math.round(change))}`;
  const total = `you had ${counted(view.totals[view.you.seat], "point")}`;
  return [ending(view, puzzle), !puzzle && view.scores.length > 0 && total, rated];
}

function state({ view, puzzle }) {
  if (puzzle) return [turn(view)];
  if (view.phase === "waiting") {
    const reserved = view.seats.filter((seat) => seat.reserved);
    const awaited = listed(reserved.map(({ seat }) => whom(view, seat)));
    return [reserved.length > 0 ? `A rematch, waiting for ${awaited}` : openSeats(view)];
  }
  const length = view.fixed_hands ? `of ${view.fixed_hands}` : `· to ${view.rules.target_score}`;
  return [turn(view), `Hand ${view.hand_number} ${length}`];
}

function turn(view) {
  if (view.seats[view.you.seat].resigned) return "You resigned";
  if (isBotPlayingForMe(view)) return "A bot plays for you";
  if (isMyMove(view)) return el("mark", "Your turn");
  const awaited = view.awaiting.map((seat) => whom(view, seat));
  return awaited.length > 0 && `Waiting for ${listed(awaited)}`;
}

function keepsOthersWaiting({ view }) {
  const hasCompany = view.seats.filter(({ kind }) => kind === "human").length > 1;
  return isMyMove(view) && (hasCompany || view.deadline !== null);
}

const isRematchOffer = ({ rematch }) => Boolean(rematch);

function action({ view, tokens, rematch, puzzle }) {
  if (rematch) {
    const join = () =>
      joinRematch(new GameClient(view.id, { ...savedTokens(view.id), seat: null, ...tokens }));
    return button("Join the rematch", join, { kind: "primary" });
  }
  if (view.end_reason && view.hand_number === 0) return null;
  const link = view.end_reason
    ? linkButton("Replay", replayLink(view.id, puzzle ? view.hand_number : 1))
    : linkButton("Continue", tableLink(view.id), isMyMove(view) ? "primary" : "plain");
  link.addEventListener("click", () => preferSeat(view.id, tokens));
  return link;
}

/** Where this browser has several seats at one table, the line says which to open. */
function preferSeat(id, tokens) {
  const game = savedGame(id);
  const isOwn = tokens.player === playerToken();
  const own = isOwn && seatTokens(game).find((token) => game.adopted?.[token]);
  chooseSeat(id, own ? { seat: own } : tokens);
}
