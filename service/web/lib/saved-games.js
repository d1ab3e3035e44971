// The tokens that this browser holds, most recently used first.
// Beside its `tokens`, a game may have `spare` tokens, of seats that are not the one in use, and
// `adopted`, which says of each token that was offered to the player whether it was taken.

import { load, outlastsReload, save } from "./storage.js";

const MOST_GAMES = 100;

export const savedGames = () => load("games", []);
export const seatsOutlastReload = () => outlastsReload("games");

export function savedTokens(id) {
  return savedGames().find((game) => game.id === id)?.tokens ?? {};
}

/** A seat's token that another one displaces becomes a spare. */
export function saveTokens(id, { player: _player, ...given }) {
  const before = savedGame(id);
  const tokens = { ...before.tokens, ...given };
  const spare = seatTokens(before).filter((token) => token !== tokens.seat);
  // Only a game that the player leads back to may fall off the end.
  const isKept = (game, index) => index < MOST_GAMES || (hasTokens(game) && !isAdopted(game));
  save("games", [{ ...before, tokens, spare }, ...without(id)].filter(isKept));
}

export function savedGame(id) {
  return savedGames().find((game) => game.id === id) ?? { id, tokens: {} };
}

export const seatTokens = ({ tokens, spare = [] }) => [tokens.seat, ...spare].filter(Boolean);
export const adoptable = (game) => [...seatTokens(game), game.tokens.host].filter(Boolean);

function isAdopted(game) {
  const tokens = adoptable(game);
  return !game.tokens.former && tokens.length > 0 && tokens.every((each) => game.adopted?.[each]);
}

export function noteAdoption(id, token, wasTaken) {
  revise(id, ({ adopted }) => ({ adopted: { ...adopted, [token]: wasTaken } }));
}

export function forgetAdoptions() {
  save(
    "games",
    savedGames().map((game) => ({ ...game, adopted: {} })),
  );
}

/** Keeps the way into the games of a player whom this browser is about to stop being. */
export function keepGamesOf(former, ids) {
  const known = new Set(savedGames().map(({ id }) => id));
  const unknown = ids.filter((id) => !known.has(id)).map((id) => ({ id, tokens: {} }));
  const marked = (game) =>
    ids.includes(game.id) ? { ...game, tokens: { ...game.tokens, former } } : game;
  save("games", [...savedGames(), ...unknown].map(marked));
}

/** For when the games that the player leads back to are no longer this browser's. */
export function forgetAdoptedGames() {
  for (const { id } of savedGames().filter(isAdopted)) setResumable(id, false);
  save(
    "games",
    savedGames().filter((game) => !isAdopted(game)),
  );
}

/** For a token that no longer works. */
export function forgetToken(id, token) {
  revise(id, ({ tokens, spare = [] }) => ({
    tokens: Object.fromEntries(Object.entries(tokens).filter(([, each]) => each !== token)),
    spare: spare.filter((each) => each !== token),
  }));
  if (!hasTokens(savedGame(id))) forgetGame(id);
}

/** Keeps the tokens of a new game, in which the player has `seat`. */
export function saveCreated({ game, tokens }, seat) {
  saveTokens(game.id, { seat: tokens.seats[seat], host: tokens.host, guest: tokens.guest });
}

/** Any spare seats stay. */
export function forgetGame(id) {
  const { spare = [] } = savedGame(id);
  save("games", spare.length > 0 ? [{ id, tokens: {}, spare }, ...without(id)] : without(id));
  setResumable(id, false);
}

export const gameToResume = () => load("resume", null);

export function setResumable(id, resumable) {
  if (resumable) save("resume", id);
  else if (gameToResume() === id) save("resume", null);
}

function hasTokens(game) {
  return [...Object.values(game.tokens), ...seatTokens(game)].some(Boolean);
}

function revise(id, changes) {
  const revised = (game) => (game.id === id ? { ...game, ...changes(game) } : game);
  save("games", savedGames().map(revised));
}

function without(id) {
  return savedGames().filter((game) => game.id !== id);
}
