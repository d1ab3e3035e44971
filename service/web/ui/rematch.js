// Hearing of a game's rematch, and going to it.

import { go, tableLink } from "../lib/routes.js";
import { saveTokens } from "../lib/saved-games.js";

/** Resolves to the view once it names a rematch, or once the game has ended without a deal. */
export async function watchForRematch(game, known) {
  let view = known;
  while (!view.end_reason) view = await game.waitForRating();
  while (view.hand_number > 0 && !view.rematch_id) view = await game.waitForChange(view.version);
  return view;
}

/** Asks for the rematch if nobody has yet. Its first deal waits for the other players. */
export async function joinRematch(game) {
  const { token, game: successor } = await game.rematch();
  saveTokens(successor.id, { ...game.tokens, seat: token });
  go(tableLink(successor.id));
}
