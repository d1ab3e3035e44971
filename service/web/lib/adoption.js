// Giving the seats that this browser holds by their own tokens to its player.

import { adoptSeat } from "../api/club.js";
import { currentPlayer, ensurePlayer, playerToken } from "./player.js";
import { adoptable, noteAdoption, savedGames } from "./saved-games.js";

// The token is dead, or the seat is another player's.
const FINAL_REFUSALS = ["invalid_request", "seat_taken"];

let adopting = null;

/**
 * Resolves to the player's token once they have every seat that they can have, or to null. A
 * browser with no games gets no player from this. What is not adopted stays saved as it was.
 */
export function playerWithSeats() {
  adopting ??= adoptAll().finally(() => {
    adopting = null;
  });
  return adopting;
}

async function adoptAll() {
  const offers = savedGames()
    .filter(({ tokens }) => !tokens.former)
    .flatMap((game) => adoptable(game).map((token) => ({ ...game, token })))
    .filter(({ adopted = {}, token }) => !(token in adopted));
  if (offers.length === 0) return (await currentPlayer()) && playerToken();
  const player = await ensurePlayer().catch(() => null);
  for (const { id, token } of offers) {
    if (!player || player !== playerToken()) break;
    try {
      await adoptSeat(player, token);
      noteAdoption(id, token, true);
    } catch (error) {
      if (FINAL_REFUSALS.includes(error.code)) noteAdoption(id, token, false);
      else if (error.isTemporary) break;
    }
  }
  return playerToken();
}
