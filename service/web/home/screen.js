// The first screen: start a game, go back to one, or find one.

import { botLevels, ruleBook } from "../api/client.js";
import { cardFace } from "../cards/card.js";
import { el } from "../lib/dom.js";
import { currentPlayer, mayPlay } from "../lib/player.js";
import {
  guideLink,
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
const FOR_VISITORS = [
  ["Tournaments", "crown", tournamentLink()],
  ["Leaderboard", "sheet", leaderboardLink()],
  ["Strategy", "bulb", guideLink()],
];

export async function homeScreen(root, _route, signal) {
  const [book, bots] = await Promise.all([
    ruleBook(signal),
    botLevels(signal),
    currentPlayer(signal),
  ]);
  const isWelcome = await mayPlay(signal);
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
      isWelcome ? newGamePanel(book, bots, signal) : membersOnly(),
      el(
        "nav.home-places",
        { "aria-label": "The club" },
        (isWelcome ? PLACES : FOR_VISITORS).map(place),
      ),
      el(
        "nav.home-tools",
        { "aria-label": "More" },
        tool("How to play", "book", () => openHowToPlay(chosenRules(book))),
        isWelcome && tool("Open a record", "upload", chooseRecord),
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
  await Promise.all([
    listMyGames(myGames, banner, signal),
    followLobby(lobby, book, isWelcome, signal),
  ]);
}

function membersOnly() {
  return el(
    "section.new-game.stack",
    el("h2", "This server is for members"),
    el("p", "To sign in, open the link that your club sent you, or ask it for a new one."),
    el("p.quiet", "Meanwhile you can watch public games, and play any seat whose link you have."),
  );
}
