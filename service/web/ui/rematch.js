// Going to a game's rematch.

import { go, tableLink } from "../lib/routes.js";
import { saveTokens } from "../lib/saved-games.js";

/** Asks for the rematch if nobody has yet. Its first deal waits for the other players. */
export async function joinRematch(game) {
  const { token, game: successor } = await game.rematch();
  saveTokens(successor.id, { ...game.tokens, seat: token });
  go(tableLink(successor.id));
}
