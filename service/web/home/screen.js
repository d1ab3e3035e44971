// The first screen: start a game, go back to one, or find one.

import { botLevels, ruleBook } from "../api/client.js";
import { cardFace } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { chooseRecord } from "../replay/import.js";
import { button } from "../ui/controls.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { openSettings } from "../ui/settings-dialog.js";
import { chosenRules } from "./house-rules.js";
import { followLobby, listMyGames } from "./lists.js";
import { newGamePanel } from "./new-game.js";

const SHOWPIECE = ["TH", "JH", "QS", "KH", "AH"];

export async function homeScreen(root, _route, signal) {
  const [book, bots] = await Promise.all([ruleBook(signal), botLevels(signal)]);
  const [myGames, lobby] = [el("div.stack"), el("div.stack")];
  const tool = (label, iconName, action) => button(label, action, { kind: "quiet", iconName });
  root.replaceChildren(
    el(
      "div.home",
      el(
        "header.hero",
        el("div.showpiece", { "aria-hidden": "true" }, SHOWPIECE.map(cardFace)),
        el("h1", "Hearts"),
        el("p", "Dodge the queen, or shoot the moon."),
      ),
      newGamePanel(book, bots, signal),
      el(
        "nav.home-tools",
        { "aria-label": "More" },
        tool("How to play", "book", () => openHowToPlay(chosenRules(book))),
        tool("Open a record", "upload", chooseRecord),
        tool("Settings", "sliders", openSettings),
      ),
      el("div.home-lists", myGames, lobby),
      el(
        "footer",
        "This table uses only the server’s ",
        el("a", { href: "docs" }, "public API"),
        ".",
      ),
    ),
  );
  await Promise.all([listMyGames(myGames, signal), followLobby(lobby, signal)]);
}
