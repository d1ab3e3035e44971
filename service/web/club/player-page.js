// The player's own page: their name and results, their devices, and deleting them.

import { erasePlayer, myRatings, playerStats } from "../api/club.js";
import { playerWithSeats } from "../lib/adoption.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { forgetImports } from "../lib/imports.js";
import {
  becomePlayer,
  currentPlayer,
  ensurePlayer,
  faultInName,
  playerToken,
  saveName,
} from "../lib/player.js";
import { gamesLink, go, homeLink, leaderboardLink } from "../lib/routes.js";
import { forgetAdoptedGames } from "../lib/saved-games.js";
import { changeSettings } from "../lib/settings.js";
import { counted } from "../lib/words.js";
import { blocksSection } from "../people/blocks.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
import { keptForm, showFault } from "../ui/kept-form.js";
import { redraw, row } from "../ui/lists.js";
import { devicesSection } from "./devices.js";
import { ownName } from "./own-name.js";
import { box, figures, region, section, showPage } from "./page.js";
import { poolTitle, ratingText } from "./pools.js";
import { formerPlayersSection, offeredToken, signInScreen } from "./sign-in.js";

const TITLE = { title: "Your player" };
const COUNTED =
  "All four are over the same games: those that finished or that you resigned, even if a bot " +
  "moved for you. Tournaments, puzzles and imported records are left out.";

export async function screen(root, route, signal) {
  const offered = offeredToken(route, signal);
  if (offered) {
    await signInScreen(root, offered, signal);
    return;
  }
  const token = (await playerWithSeats()) ?? (await ensurePlayer());
  signal.throwIfAborted();
  if (!token) {
    const words = "This server is for members. To sign in, open the link that you were sent.";
    showPage(root, TITLE, el("p.empty", words), formerPlayersSection());
    return;
  }
  const name = ownName("Shown to the others");
  const [totals, rated] = [region(), region()];
  const devices = devicesSection(token, signal);
  const blocks = blocksSection(token, signal);
  const show = async () => {
    const [stats, { ratings }] = await Promise.all([
      playerStats(token, signal),
      myRatings(token, signal),
      devices.refresh(),
      blocks.refresh(),
    ]);
    redraw(totals, results(stats));
    redraw(rated, ratings.length > 0 && el("ul.games", ratings.map(ratingRow)));
  };
  await show();
  showPage(
    root,
    TITLE,
    box(nameForm(name, token)),
    section(
      "Results",
      box(totals, el("p.quiet", COUNTED), linkButton("Your games", gamesLink())),
      rated,
    ),
    devices.element,
    blocks.element,
    formerPlayersSection(),
    section(
      "Leaving",
      el("p.quiet", "Deleting removes your name from every game, and signs out every device."),
      button("Delete my player", () => askToDelete(token)),
    ),
  );
  await keepFresh(async () => {
    await currentPlayer(signal);
    if (playerToken() !== token) return go(homeLink());
    name.follow();
    return show();
  }, signal);
}

function nameForm({ field, input, follow }, token) {
  return keptForm("name", field, "Save the name", async ({ name }) => {
    const fault = faultInName(name);
    showFault(input, fault);
    if (fault) {
      input.focus();
      return;
    }
    await saveName(token, name);
    follow();
    toast("Your name is saved.");
  });
}

function results(stats) {
  return figures([
    ["Games", stats.games],
    ["Wins", stats.wins],
    ["Points a hand", stats.points_per_hand?.toFixed(1) ?? "–"],
    ["Moons", stats.moons],
  ]);
}

function ratingRow(rating) {
  return row({
    key: rating.pool,
    title: `${poolTitle(rating.pool)}: ${ratingText(rating)}`,
    details: [counted(rating.games, "rated game")],
    actions: linkButton("Chart", leaderboardLink(rating.pool)),
  });
}

function askToDelete(token) {
  const question = {
    title: "Delete your player?",
    consequence:
      "You resign the games that you are in, and lose your history, ratings and results on " +
      "every device. This cannot be undone.",
    label: "Delete for good",
  };
  confirmThen(question, async () => {
    // If the reply was lost, the second attempt finds the token ended.
    await erasePlayer(token).catch((error) => {
      if (error.code !== "invalid_token") throw error;
    });
    forgetAdoptedGames();
    forgetImports();
    becomePlayer(null);
    changeSettings({ name: "" });
    go(homeLink());
  });
}
