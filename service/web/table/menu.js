// What a player does less often: links, their name, stepping away, and ending the game.

import { ApiError } from "../api/http.js";
import { el } from "../lib/dom.js";
import { faultInName, rememberName } from "../lib/player.js";
import { tableLink } from "../lib/routes.js";
import { nameOf, whom } from "../lib/words.js";
import { button, nameField } from "../ui/controls.js";
import { confirmThen, openDialog, sendFromDialog } from "../ui/dialog.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { hasDraft, keptForm } from "../ui/kept-form.js";
import { openSettings } from "../ui/settings-dialog.js";
import { shareBox } from "../ui/share.js";
import { hasResigned, isBotPlayingForMe } from "./prompts.js";

export async function openMenu(game, view) {
  const isLive = view.end_reason === null;
  const isPlaying = isLive && view.you !== null && !hasResigned(view);
  const isDealt = view.hand_number > 0;
  const item = (label, iconName, action) => button(label, action, { kind: "menu-item", iconName });
  const replace = (seat) =>
    item(`Put a bot in for ${whom(view, seat)}`, "clock", () => replaceAbsentee(game, view, seat));
  const items = [
    item("Speed and settings", "sliders", openSettings),
    item("How to play", "book", () => explainRules(view)),
    view.visibility !== "private" && item("Link for spectators", "link", () => shareWatching(view)),
    isPlaying && item("Link to my seat", "link", () => shareSeat(game)),
    isPlaying && item("Change my name", "people", () => rename(game, view)),
    isPlaying &&
      isDealt &&
      view.assistance !== "off" &&
      !isBotPlayingForMe(view) &&
      item("Let a bot play for me", "bot", () => handOver(game, view)),
    isPlaying && isDealt && item("Resign", "flag", () => resign(game, view)),
  ];
  const menu = el("div.menu", items);
  openDialog("Menu", menu);

  if (!isLive) return;
  const { is_host: isHost, may_seat_bot: seats, may_pause: mayPause } = await game.rights();
  const pause = () => sendFromDialog(() => game.setPaused(true));
  if (mayPause) menu.append(item("Pause the game", "pause", pause));
  if (isDealt) menu.append(...seats.filter((seat) => isOtherPerson(view, seat)).map(replace));
  if (isHost) menu.append(item("End the game", "close", () => abandon(game)));
}

export function explainRules({ rules, tournament_id: tournament, fixed_hands: fixedHands }) {
  return openHowToPlay(rules, { isTournament: tournament !== null, fixedHands });
}

/** After a reload, with the name that was being typed. */
export function resumeRenaming(game, view) {
  if (view.you && !view.end_reason && hasDraft(`rename ${view.id}`)) rename(game, view);
}

function isOtherPerson(view, seat) {
  return view.seats[seat].kind === "human" && seat !== view.you?.seat;
}

function shareWatching(view) {
  openDialog(
    "Link for spectators",
    el("p", "Anyone with this link can watch. They see no player’s cards until a hand is over."),
    shareBox("Link for spectators", tableLink(view.id)),
  );
}

async function shareSeat(game) {
  // A player token would give away all of the player's games. Joining again gets the seat's own.
  game.tokens.seat ??= (await game.join(null)).token;
  openDialog(
    "Link to my seat",
    el(
      "p",
      "Open this link to carry on from another device. ",
      "Keep it to yourself: whoever has it sees and plays your cards.",
    ),
    shareBox("Link to my seat", tableLink(game.id, game.tokens.seat)),
  );
}

function rename(game, view) {
  const { seat } = view.you;
  const save = async ({ name }) => {
    const detail = faultInName(name);
    if (detail) throw new ApiError({ detail, errors: [{ pointer: "/name", detail }] });
    await sendFromDialog(async () => {
      await game.changeSeat(seat, { name });
      await rememberName(name);
    });
  };
  const input = nameField(nameOf(view, seat), { autofocus: true });
  openDialog("Change my name", keptForm(`rename ${view.id}`, input, "Save", save));
}

function handOver(game, view) {
  const hasCompany = view.seats.some(({ seat }) => isOtherPerson(view, seat));
  const consequence = hasCompany
    ? "The others play on without waiting for you. You can take your seat back at any time."
    : "With only bots at the table, they finish the game at once. To take a break, just leave.";
  confirmThen({ title: "Let a bot play for you?", consequence, label: "Hand over" }, () =>
    game.changeSeat(view.you.seat, { kind: "bot" }),
  );
}

function resign(game, view) {
  const cost =
    (view.tournament_id && "Hands that you have not finished earn nothing.") ||
    (view.seats[view.you.seat].rating !== null && "You are rated as finishing last.") ||
    "The game does not count as your win.";
  const consequence = `A bot takes your seat for good, and you cannot take it back. ${cost}`;
  confirmThen({ title: "Resign this game?", consequence, label: "Resign" }, () => game.resign());
}

function replaceAbsentee(game, view, seat) {
  const question = {
    title: `Put a bot in for ${whom(view, seat)}?`,
    consequence: "The game then no longer waits for them. They can take their seat back later.",
    label: "Put a bot in",
  };
  confirmThen(question, () => game.seatBotAsHost(seat));
}

function abandon(game) {
  const question = {
    title: "End the game?",
    consequence: "It ends for everyone, and nobody wins. Its hands can still be replayed.",
    label: "End the game",
  };
  confirmThen(question, () => game.abandon());
}
