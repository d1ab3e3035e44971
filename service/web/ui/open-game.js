// Opens a game with the best token that this browser has for it.

import { GameClient } from "../api/client.js";
import { forgetGame, saveTokens, savedTokens, setResumable } from "../lib/saved-games.js";
import { toast } from "./feedback.js";

/** Resolves to `{game, view}`. A token that has stopped working leaves a spectator. */
export async function openGame(id, signal) {
  const game = new GameClient(id, savedTokens(id), signal);
  try {
    return { game, view: await game.view() };
  } catch (error) {
    if (error.code === "not_found") forgetGame(id);
    if (error.code !== "invalid_token") throw error;
    if (game.tokens.seat) saveTokens(id, { seat: null });
    else forgetGame(id);
    setResumable(id, false);
    toast("This browser’s key to the game no longer works, so you can only watch.");
    return openGame(id, signal);
  }
}

/** Keeps a token that came in a link, if it works. */
export async function adoptToken(id, token, signal) {
  try {
    const view = await new GameClient(id, { seat: token }, signal).view();
    saveTokens(id, view.you ? { seat: token } : { guest: token });
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    toast("The key in this link no longer works.");
  }
}
