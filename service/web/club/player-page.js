// The player's own page: their name and results, their devices, and deleting them.

import { erasePlayer, myRatings, playerStats } from "../api/club.js";
import { playerWithSeats } from "../lib/adoption.js";
import { el } from "../lib/dom.js";
import { becomePlayer, ensurePlayer, faultInName, rememberName } from "../lib/player.js";
import {
  gamesLink,
  go,
  homeLink,
  leaderboardLink,
  playerLink,
  rewriteLink,
} from "../lib/routes.js";
import { forgetAdoptedGames } from "../lib/saved-games.js";
import { changeSettings, settings } from "../lib/settings.js";
import { counted } from "../lib/words.js";
import { button, linkButton, nameField } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
import { keptForm, showFault } from "../ui/kept-form.js";
import { row } from "../ui/lists.js";
import { devicesSection } from "./devices.js";
import { box, figures, section, showPage } from "./page.js";
import { poolTitle, ratingText } from "./pools.js";
import { formerPlayersSection, signInScreen } from "./sign-in.js";

const TITLE = { title: "Your player" };

export async function screen(root, { parameters }, signal) {
  const offered = parameters.get("token")?.match(/^[\w.-]+/)?.[0];
  if (offered) {
    // Out of the address bar, where it would be shared by accident.
    rewriteLink(playerLink());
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
  const [stats, { ratings }, devices] = await Promise.all([
    playerStats(token, signal),
    myRatings(token, signal),
    devicesSection(token, signal),
  ]);
  showPage(
    root,
    TITLE,
    box(nameForm()),
    section(
      "Results",
      box(
        results(stats),
        el("p.quiet", "Finished games count, but not tournaments, puzzles or imported records."),
        linkButton("Your games", gamesLink()),
      ),
      ratings.length > 0 && el("ul.games", ratings.map(ratingRow)),
    ),
    devices,
    formerPlayersSection(),
    section(
      "Leaving",
      el("p.quiet", "Deleting removes your name from every game, and signs out every device."),
      button("Delete my player", () => askToDelete(token)),
    ),
  );
}

function nameForm() {
  const field = nameField(settings.name, { placeholder: "Shown to the others" });
  return keptForm("name", field, "Save the name", async ({ name }) => {
    const [input, fault] = [field.querySelector("input"), faultInName(name)];
    showFault(input, fault);
    if (fault) {
      input.focus();
      return;
    }
    await rememberName(name);
    toast("Your name is saved.");
  });
}

function results(stats) {
  return figures([
    ["Games", stats.own_games],
    ["Wins", stats.own_wins],
    ["Points a hand", stats.points_per_hand?.toFixed(1) ?? "–"],
    ["Moons", stats.moons],
  ]);
}

function ratingRow(rating) {
  return row({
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
    becomePlayer(null);
    changeSettings({ name: "" });
    go(homeLink());
  });
}
