// The routes between players: profiles, invitations and blocks. `token` is a player token.

import { read } from "./club.js";
import { request } from "./http.js";

let access = null;

/** It changes only when the server restarts. */
export async function readAccess(signal) {
  access ??= await read("access", null, signal);
  return access;
}

export const listPhrases = (signal) => read("phrases", null, signal);
export const readProfile = (id, signal) => read(`profiles/${id}`, null, signal);

export const myInvitations = (token, signal) => read("me/invitations", token, signal);
export const declineInvitation = (token, gameId) =>
  request("DELETE", `me/invitations/${gameId}`, { token });

export const myBlocks = (token, signal) => read("me/blocks", token, signal);
export const setBlock = (token, id, isBlocked) =>
  request(isBlocked ? "PUT" : "DELETE", `me/blocks/${id}`, { token });
