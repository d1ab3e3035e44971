// What a player does less often: links, their name, stepping away, and ending the game.

import { el } from "../lib/dom.js";
import { tableLink } from "../lib/routes.js";
import { changeSettings } from "../lib/settings.js";
import { nameOf, whom } from "../lib/words.js";
import { button, form, nameField } from "../ui/controls.js";
import { closeDialogs, confirmThen, openDialog } from "../ui/dialog.js";
import { openSettings } from "../ui/settings-dialog.js";
import { shareBox } from "../ui/share.js";
import { isBotPlayingForMe } from "./prompts.js";

export function openMenu(game, view) {
  const isLive = view.end_reason === null;
  const isPlaying = isLive && view.you !== null;
  const isHosting = isLive && Boolean(game.tokens.host);
  const item = (label, iconName, action) => button(label, action, { kind: "menu-item", iconName });
  const replace = (seat) =>
    item(`Put a bot in for ${whom(view, seat)}`, "clock", () => replaceAbsentee(game, view, seat));
  const items = [
    item("Speed and settings", "sliders", openSettings),
    view.visibility !== "private" && item("Link for spectators", "link", () => shareWatching(view)),
    isPlaying && item("Link to my seat", "link", () => shareSeat(game)),
    isPlaying && item("Change my name", "people", () => rename(game, view)),
    isPlaying &&
      view.hand_number > 0 &&
      !isBotPlayingForMe(view) &&
      item("Let a bot play for me", "bot", () => handOver(game, view)),
    isHosting && view.awaiting.filter((seat) => isOtherPerson(view, seat)).map(replace),
    isHosting && item("End the game", "close", () => abandon(game)),
  ];
  openDialog("Menu", el("div.menu", items));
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

function shareSeat(game) {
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
    await game.changeSeat(seat, { name });
    changeSettings({ name: name.trim() });
    closeDialogs();
  };
  const input = nameField(nameOf(view, seat), { required: true, autofocus: true });
  openDialog("Change my name", form(input, "Save", save));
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

function replaceAbsentee(game, view, seat) {
  const question = {
    title: `Put a bot in for ${whom(view, seat)}?`,
    consequence: "This works once they have been awaited for 5 minutes. They can come back later.",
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
