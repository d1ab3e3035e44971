// Another player: their ratings, and inviting or blocking them.

import { GameClient } from "../api/client.js";
import { myGames } from "../api/club.js";
import { myBlocks, readProfile, setBlock } from "../api/people.js";
import { poolTitle, ratingText } from "../club/pools.js";
import { openInvitation } from "../home/new-game.js";
import { el } from "../lib/dom.js";
import { currentPlayer, mayPlay, playerToken, requirePlayer } from "../lib/player.js";
import { go, playerLink, tableLink } from "../lib/routes.js";
import { counted } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmThen, openDialog, sendFromDialog } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
import { row } from "../ui/lists.js";

export async function openProfile(id, signal) {
  const [profile, own] = await Promise.all([readProfile(id, signal), currentPlayer(signal)]);
  const { name, is_bot: isBot, ratings = [] } = profile;
  const line = (rating) =>
    row({
      title: `${poolTitle(rating.pool)}: ${ratingText(rating)}`,
      details: [counted(rating.games, "rated game"), rating.provisional && "provisional"],
    });
  openDialog(
    name ?? "A player with no name",
    isBot && el("p", "This player is a bot."),
    ratings.length > 0 ? el("ul.games", ratings.map(line)) : el("p.quiet", "No rated games yet."),
    await actions(profile, own, signal),
  );
}

async function actions(profile, own, signal) {
  if (own?.public_id === profile.public_id) return linkButton("Your player", playerLink());
  if (own?.suspended_until || !(await mayPlay(signal))) return null;
  const [{ blocks }, waiting] = own
    ? await Promise.all([myBlocks(playerToken(), signal), ownOpenSeat(profile, signal)])
    : [{ blocks: [] }, null];
  if (blocks.some((each) => each.public_id === profile.public_id)) {
    const unblock = () => sendFromDialog(() => changeBlock(profile, false));
    return [el("p", "You have blocked this player."), button("Unblock", unblock)];
  }
  const inviteThere = async () => {
    await sendFromDialog(() => waiting.game.inviteTo(waiting.seat, profile.public_id));
    go(tableLink(waiting.game.id));
  };
  return el(
    "div.button-row",
    button("Invite", () => openInvitation(profile), { kind: "primary", iconName: "people" }),
    waiting && button("Invite to your open table", inviteThere),
    button("Block", () => askToBlock(profile), { iconName: "block" }),
  );
}

/** A free seat at the newest waiting table, if this player hosts it and the other is not there. */
async function ownOpenSeat({ public_id: id }, signal) {
  const player = playerToken();
  const { games } = await myGames(player, { active: true }, signal);
  const view = games.find(({ phase }) => phase === "waiting");
  const free = view?.seats.find((seat) => seat.kind === "open" && !seat.for);
  if (!free || view.seats.some((seat) => [seat.public_id, seat.for].includes(id))) return null;
  const game = new GameClient(view.id, { player }, signal);
  return (await game.rights()).is_host ? { game, seat: free.seat } : null;
}

function askToBlock(profile) {
  const question = {
    title: "Block this player?",
    consequence:
      "You will not be matched, share a new table or see each other’s messages. They are not " +
      "told. You can undo it under Your player.",
    label: "Block",
  };
  confirmThen(question, () => changeBlock(profile, true));
}

async function changeBlock({ public_id: id }, isBlocked) {
  await setBlock(await requirePlayer(), id, isBlocked);
  if (isBlocked) dispatchEvent(new CustomEvent("blocked", { detail: id }));
  // Once the dialog has gone, or it would take the toast with it.
  setTimeout(() => toast(isBlocked ? "They are blocked." : "They are no longer blocked."));
}
