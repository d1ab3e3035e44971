// The first screen: start a game, go back to one, or find one.

import { botLevels, ruleBook } from "../api/client.js";
import { cardFace } from "../cards/card.js";
import { el } from "../lib/dom.js";
import {
  leaderboardLink,
  playerLink,
  quickMatchLink,
  studyLink,
  tournamentLink,
} from "../lib/routes.js";
import { chooseRecord } from "../replay/import.js";
import { button } from "../ui/controls.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { icon } from "../ui/icons.js";
import { openSettings } from "../ui/settings-dialog.js";
import { chosenRules } from "./house-rules.js";
import { followLobby, listMyGames } from "./lists.js";
import { newGamePanel } from "./new-game.js";

const SHOWPIECE = ["TH", "JH", "QS", "KH", "AH"];
const PLACES = [
  ["Quick match", "people", quickMatchLink()],
  ["Daily deals", "clock", tournamentLink("daily")],
  ["Tournaments", "crown", tournamentLink()],
  ["Leaderboard", "sheet", leaderboardLink()],
  ["Study", "bulb", studyLink()],
  ["Your player", "heart", playerLink()],
];

export async function homeScreen(root, _route, signal) {
  const [book, bots] = await Promise.all([ruleBook(signal), botLevels(signal)]);
  const [myGames, lobby] = [el("div.stack"), el("div.stack")];
  const banner = el("div.home-news", { role: "status" });
  const tool = (label, iconName, action) => button(label, action, { kind: "quiet", iconName });
  const place = ([label, iconName, href]) => el("a", { href }, icon(iconName), label);
  root.replaceChildren(
    el(
      "div.home",
      banner,
      el(
        "header.hero",
        el("div.showpiece", { "aria-hidden": "true" }, SHOWPIECE.map(cardFace)),
        el("h1", "Hearts"),
        el("p", "Dodge the queen, or shoot the moon."),
      ),
      newGamePanel(book, bots, signal),
      el("nav.home-places", { "aria-label": "The club" }, PLACES.map(place)),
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
  await Promise.all([listMyGames(myGames, banner, signal), followLobby(lobby, book, signal)]);
}
