// Seats that other players keep for this one.

import { declineInvitation } from "../api/people.js";
import { el } from "../lib/dom.js";
import { playerToken } from "../lib/player.js";
import { tableLink } from "../lib/routes.js";
import { button, linkButton } from "../ui/controls.js";
import { row } from "../ui/lists.js";

export function invitationWords({ from_name: name }) {
  return name ? [el("bdi", name), " invites you"] : ["You are invited"];
}

/** The table's rules and clock are one step on, before the seat is taken. */
export function invitationRow(invitation, myGames) {
  const id = invitation.game_id;
  const decline = async () => {
    await declineInvitation(playerToken(), id);
    await myGames.refreshInvitations();
  };
  return row({
    key: `invitation ${id}`,
    title: invitationWords(invitation),
    details: [],
    actions: [button("Decline", decline), linkButton("Open", tableLink(id), "primary")],
  });
}
