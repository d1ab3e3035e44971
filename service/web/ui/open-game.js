// Opens a game with the best token that this browser has for it.

import { GameClient } from "../api/client.js";
import { el } from "../lib/dom.js";
import { currentPlayer, ensurePlayer, playerToken, rememberName } from "../lib/player.js";
import { reopenScreen } from "../lib/routes.js";
import {
  forgetGame,
  forgetToken,
  saveTokens,
  savedGame,
  savedTokens,
  seatTokens,
  setResumable,
} from "../lib/saved-games.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { nameOf } from "../lib/words.js";
import { button } from "./controls.js";
import { closeDialogs, openDialog } from "./dialog.js";
import { toast } from "./feedback.js";

const CUT_OFF = ["invalid_token", "forbidden", "not_found", "gone", "history_changed"];

/** Resolves to `{game, view}`. A token that has stopped working leaves a spectator. */
export async function openGame(id, signal) {
  const { game, view, lostKey } = await openWithBestToken(id, signal);
  if (view.you) {
    saveForTab(`seat.${id}`, game.tokens.seat ?? game.tokens.player);
    return { game, view };
  }
  if (lostKey) {
    setResumable(id, false);
    toast("This browser’s key to the game no longer works, so you can only watch.");
  }
  // Another tab may take a seat, and then this one has it too.
  const resume = () => savedTokens(id).seat && reopenScreen();
  addEventListener("storage", resume, { signal });
  return { game, view };
}

/** When a game's stream is refused, it is opened again as whatever this browser now is there. */
export function reopenIfCutOff(error) {
  if (!CUT_OFF.includes(error.code)) throw error;
  if (error.code === "history_changed") toast("The server has lost this game’s latest moves.");
  reopenScreen();
}

/** Keeps a token that came in a link, if it works. It displaces a seat only if the player says so. */
export async function adoptToken(id, token, signal) {
  let offered;
  try {
    offered = await new GameClient(id, { seat: token }, signal).view();
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    toast("The key in this link no longer works.");
    return;
  }
  if (!offered.you) {
    saveTokens(id, { guest: token });
    return;
  }
  const held = await heldSeat(id, signal);
  // Saved before the question, so that leaving it unanswered loses neither seat.
  chooseSeat(id, { seat: token });
  if (!held || held.view.you.seat === offered.you.seat) return;
  chooseSeat(id, held.game.tokens);
  if (await wantsOtherSeat(held.view, offered)) chooseSeat(id, { seat: token });
  signal.throwIfAborted();
}

/** Takes an open seat, or finds the one that this browser has already. Then reopen the screen. */
export async function joinGame(game, name) {
  await rememberName(name);
  const player = await ensurePlayer();
  if (savedTokens(game.id).seat) return;
  const { token } = await new GameClient(game.id, { ...game.tokens, player }).join(
    name.trim() || null,
  );
  chooseSeat(game.id, { seat: token });
}

/** Which of this browser's seats in a game to play. It is known by its token, or by its player's. */
export function chooseSeat(id, { seat = null, player }) {
  saveTokens(id, { seat });
  saveForTab(`seat.${id}`, seat ?? player);
}

/** `former` is the token of a player that this browser was before, whose game this is. */
function tokensFor(id) {
  const saved = savedGame(id);
  const tokens = { ...saved.tokens, player: saved.tokens.former ?? playerToken() };
  // Two tabs may each be playing a seat.
  const inThisTab = loadForTab(`seat.${id}`, null);
  if (seatTokens(saved).includes(inThisTab)) tokens.seat = inThisTab;
  else if (inThisTab && [playerToken(), saved.tokens.former].includes(inThisTab)) {
    Object.assign(tokens, { seat: null, player: inThisTab });
  }
  return tokens;
}

async function openWithBestToken(id, signal, lostKey = false) {
  const game = new GameClient(id, tokensFor(id), signal);
  const [otherSeat] = game.tokens.seat ? [] : seatTokens(savedGame(id));
  try {
    const view = await game.view();
    if (view.you || !otherSeat) return { game, view, lostKey };
  } catch (error) {
    if (error.code === "invalid_token" && (await forgetRefusedToken(game, signal))) {
      return openWithBestToken(id, signal, true);
    }
    if (error.code !== "not_found") throw error;
    if (!otherSeat) {
      forgetGame(id);
      throw error;
    }
  }
  chooseSeat(id, { seat: otherSeat });
  return openWithBestToken(id, signal, lostKey);
}

/** False if this browser has no token to blame. */
async function forgetRefusedToken({ id, tokens }, signal) {
  const { seat, former, player, guest, host } = tokens;
  const isFormer = Boolean(former) && player === former;
  if (!seat && !isFormer && player && !(await currentPlayer(signal))) return true;
  const refused = seat ?? (isFormer ? former : (guest ?? host));
  if (refused) forgetToken(id, refused);
  return Boolean(refused);
}

async function heldSeat(id, signal) {
  const { seat, player } = tokensFor(id);
  if (!seat && !player) return null;
  try {
    const opened = await openWithBestToken(id, signal);
    return opened.view.you ? opened : null;
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return null;
  }
}

function wantsOtherSeat(held, offered) {
  const [mine, other] = [held, offered].map((view) => el("bdi", nameOf(view, view.you.seat)));
  return new Promise((resolve) => {
    const change = () => {
      resolve(true);
      closeDialogs();
    };
    openDialog(
      "Change seats?",
      el(
        "p.naming",
        "You sit at this table as ",
        mine,
        ". This link is for the seat of ",
        other,
        ".",
      ),
      el("p.quiet", "This browser keeps both seats, under Your games."),
      el(
        "div.button-row",
        button("Keep my seat", closeDialogs, { kind: "primary" }),
        button("Change seats", change),
      ),
    );
    document.querySelector("dialog[open]").addEventListener("close", () => resolve(false));
  });
}
