// A puzzle is a fork that ends with the hand in which it began.

import { GameClient } from "../api/client.js";
import { ApiError } from "../api/http.js";
import { playerToken } from "../lib/player.js";
import { savedTokens } from "../lib/saved-games.js";
import { counted, outcome } from "../lib/words.js";

/** Resolves to `{points}`, by seat, of the hand as it was first played. Null for another game. */
export async function puzzleOf({ forked_from: origin, rules, hand_number: hand }, signal) {
  if (!origin || rules.max_hands !== hand) return null;
  const tokens = { ...savedTokens(origin.game_id), player: playerToken() };
  const source = new GameClient(origin.game_id, tokens, signal);
  try {
    const points = (await source.view()).scores[hand - 1];
    const start = await source.viewAt(origin.version);
    return points && start.hand_number === hand ? { points } : null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return null; // The first game is private or deleted, so there is nothing to compare with.
  }
}

/** How a game ended. Nobody wins a puzzle: its player is measured against their first try. */
export function ending(view, puzzle) {
  if (!puzzle || !view.you || view.phase !== "finished") return outcome(view);
  return `You scored ${counted(view.scores.at(-1)[view.you.seat], "point")}`;
}
