// The routes above a single game: the player, pools, tournaments and study.
// `token` is a player token. A list's `query` takes the route's filters, `cursor` and `limit`.

import { SERVER } from "./connection.js";
import { patiently, request } from "./http.js";
import { Place } from "./places.js";

// Short, so that a connection that has gone silent is soon noticed.
const WAIT_SECONDS = 2;
const LONGEST_POLL_MS = 4500;
const RELOAD_SECONDS = 8;

export function read(path, token, signal, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const options = { token, signal, query: Object.fromEntries(given) };
  return patiently(() => request("GET", path, options), signal);
}

export const createPlayer = (key) => request("POST", "players", { body: {}, key });
export const readPlayer = (token, signal) => read("me", token, signal);
export const renamePlayer = (token, name) => request("PATCH", "me", { token, body: { name } });
export const erasePlayer = (token) => request("DELETE", "me", { token });
export const playerStats = (token, signal) => read("me/stats", token, signal);
export const playerTokens = (token, signal) => read("me/tokens", token, signal);
export const createToken = (token, label) =>
  request("POST", "me/tokens", { token, body: { label } });
export const revokeToken = (token, id) => request("DELETE", `me/tokens/${id}`, { token });
export const adoptSeat = (token, gameToken) =>
  request("POST", "me/seats", { token, body: { token: gameToken } });

export const startGame = (token, body, signal) => request("POST", "games", { token, body, signal });
export const myGames = (token, query, signal) => read("me/games", token, signal, query);
export const lobbyGames = (query, signal) => read("games", null, signal, query);

export const listPools = (signal) => read("pools", null, signal);
export const createTicket = (token, body) => request("POST", "tickets", { token, body });
export const readTicket = (token, id, signal) => read(`tickets/${id}`, token, signal);
export const cancelTicket = (token, id) => request("DELETE", `tickets/${id}`, { token });

/** Resolves to the ticket once it is no longer waiting. Abort `signal` after that too. */
export async function waitForMatch(token, id, signal) {
  const place = new Place(signal);
  for (;;) {
    const query = { wait: place.isHeld ? WAIT_SECONDS : 0 };
    const options = { token, signal, query, timeoutMs: LONGEST_POLL_MS };
    const ticket = await patiently(() => request("GET", `tickets/${id}`, options), signal);
    if (ticket.status !== "waiting") return ticket;
    if (!place.isHeld) await place.standBy(signal);
  }
}

/** The browser sends it even though the page is going. A reload reads the ticket in time. */
export function cancelTicketOnLeaving(token, id) {
  const init = { method: "DELETE", headers: { Authorization: `Bearer ${token}` }, keepalive: true };
  fetch(new URL(`v1/tickets/${id}?grace=${RELOAD_SECONDS}`, SERVER), init).catch(() => {});
}

export const leaderboard = (token, pool, query, signal) =>
  read(`pools/${pool}/leaderboard`, token, signal, query);
export const myRatings = (token, signal) => read("me/ratings", token, signal);
export const ratingHistory = (token, pool, query, signal) =>
  read(`me/ratings/${pool}`, token, signal, query);

export const listTournaments = (token, query, signal) => read("tournaments", token, signal, query);
export const readTournament = (token, id, signal) => read(`tournaments/${id}`, token, signal);
export const createTournament = (token, body) => request("POST", "tournaments", { token, body });
export const enterTournament = (token, id) =>
  request("POST", `tournaments/${id}/entries`, { token });
export const closeTournament = (token, id) => request("POST", `tournaments/${id}/close`, { token });
export const standings = (token, id, query, signal) =>
  read(`tournaments/${id}/standings`, token, signal, query);
export const handResults = (token, id, hand, query, signal) =>
  read(`tournaments/${id}/hands/${hand}`, token, signal, query);

export const findHands = (token, query, signal) => read("me/hands", token, signal, query);
export const insights = (token, query, signal) => read("me/insights", token, signal, query);
export const strategyGuide = (signal) => read("strategy", null, signal);
