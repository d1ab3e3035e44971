// The tokens that this browser holds, most recently used first.

import { load, outlastsReload, save } from "./storage.js";

const MOST_GAMES = 100;

export const savedGames = () => load("games", []);
export const seatsOutlastReload = () => outlastsReload("games");

export function savedTokens(id) {
  return savedGames().find((game) => game.id === id)?.tokens ?? {};
}

export function saveTokens(id, tokens) {
  const game = { id, tokens: { ...savedTokens(id), ...tokens } };
  save("games", [game, ...without(id)].slice(0, MOST_GAMES));
}

/** Keeps the tokens of a new game, in which the player has `seat`. */
export function saveCreated({ game, tokens }, seat) {
  saveTokens(game.id, { seat: tokens.seats[seat], host: tokens.host, guest: tokens.guest });
}

export function forgetGame(id) {
  save("games", without(id));
  setResumable(id, false);
}

export const gameToResume = () => load("resume", null);

export function setResumable(id, resumable) {
  if (resumable) save("resume", id);
  else if (gameToResume() === id) save("resume", null);
}

function without(id) {
  return savedGames().filter((game) => game.id !== id);
}
