// The player that this browser is. It makes itself one when it first needs one.

import { createPlayer, readPlayer, renamePlayer } from "../api/club.js";
import { ApiError } from "../api/http.js";
import { readAccess } from "../api/people.js";
import { showSignedOut, showSuspension } from "../ui/standing.js";
import { forgetAdoptions } from "./saved-games.js";
import { changeSettings, settings } from "./settings.js";
import { withSharedKey } from "./shared-key.js";
import { load, save } from "./storage.js";

const LONGEST_NAME = 64;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

let isClosed = false;
let making = null;

export const playerToken = () => load("player", null)?.token ?? null;
const playerId = () => load("player", null)?.id ?? null;

/** `player` is `{id, token}`, or null. */
export function becomePlayer(player) {
  if (player?.id !== playerId()) forgetAdoptions();
  save("player", player);
  showSuspension(null);
}

/** Calls `onChange` when another tab stops being the player that this one was. */
export function watchOtherTabs(onChange) {
  addEventListener("storage", ({ key, oldValue }) => {
    if (key !== "hearts.player" || !JSON.parse(oldValue)) return;
    showSuspension(null);
    showSignedOut(!playerToken());
    changeSettings({});
    onChange();
  });
}

/** False for a visitor to a server on which only the operator makes players. */
export async function mayPlay(signal) {
  return Boolean(playerToken()) || (await readAccess(signal)).open;
}

/** Resolves to a player token that works, or to null where only the operator makes players. */
export async function ensurePlayer() {
  if (!(await currentPlayer()) && !isClosed) {
    making ??= withSharedKey("player", makePlayer).finally(() => {
      making = null;
    });
    await making;
  }
  return playerToken();
}

/** For what nobody can do without a player. */
export async function requirePlayer() {
  const token = await ensurePlayer();
  if (token) return token;
  const detail = "This server is for members. Open the link that you were sent.";
  throw new ApiError({ status: 403, code: "forbidden", detail });
}

/** The player as the server has them, or null. A token that was revoked is forgotten. */
export async function currentPlayer(signal) {
  const token = playerToken();
  if (!token) return null;
  try {
    const player = await readPlayer(token, signal);
    if (player.name && player.name !== settings.name) changeSettings({ name: player.name });
    if (token === playerToken()) showSuspension(player.suspended_until);
    return player;
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    if (token === playerToken()) {
      becomePlayer(null);
      changeSettings({ name: "" });
      showSignedOut(true);
    }
    return null;
  }
}

/** A bad name is an `ApiError` about `/name`, and is not saved. Only the nameless may give none. */
export async function rememberName(typed) {
  const name = typed.trim();
  if (!name && faultInName(settings.name)) return;
  const detail = faultInName(name);
  if (detail) {
    const errors = [{ pointer: "/name", detail }];
    throw new ApiError({ status: 422, code: "invalid_request", detail, errors });
  }
  const isUntouched = name === settings.name;
  const token = await ensurePlayer();
  // A name that was only offered in a field must not undo a change made on another device.
  if (isUntouched && settings.name) return;
  if (token) await renamePlayer(token, name);
  changeSettings({ name });
}

/** As `rememberName`, but for the player of this token or for nobody. */
export async function saveName(token, typed) {
  changeSettings({ name: (await renamePlayer(token, typed.trim())).name });
}

/** What the server would refuse a name for, in plain words. Null for a good one. */
export function faultInName(name) {
  if (!name.trim()) return "Type a name.";
  if ([...name].length > LONGEST_NAME) return `A name can have ${LONGEST_NAME} characters at most.`;
  if (UNPRINTABLE.test(name)) return "A name cannot have tabs, line breaks or hidden characters.";
  return null;
}

async function makePlayer(key) {
  if (playerToken()) return;
  try {
    const { player, token } = await createPlayer(key);
    // Release 1.0.0 saved whatever was typed.
    if (faultInName(settings.name)) changeSettings({ name: "" });
    else await renamePlayer(token, settings.name);
    if (!playerToken()) becomePlayer({ id: player.player_id, token });
  } catch (error) {
    if (error.code !== "invalid_token") throw error;
    isClosed = true;
  }
}
