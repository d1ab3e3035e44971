// Becoming the player whose link was opened, without losing the one that this browser was.

import { myGames, playerTokens, readPlayer } from "../api/club.js";
import { el } from "../lib/dom.js";
import { becomePlayer, currentPlayer, playerToken } from "../lib/player.js";
import { go, homeLink, playerLink, rewriteLink, signInLink } from "../lib/routes.js";
import { forgetToken, keepGamesOf, savedGames } from "../lib/saved-games.js";
import { changeSettings } from "../lib/settings.js";
import { load, loadForTab, save, saveForTab } from "../lib/storage.js";
import { button, linkButton } from "../ui/controls.js";
import { deadEnd } from "../ui/dead-end.js";
import { toast } from "../ui/feedback.js";
import { row } from "../ui/lists.js";
import { showSignedOut } from "../ui/standing.js";
import { box, section, showPage } from "./page.js";

const LARGEST_PAGE = 200;

const formerPlayers = () => load("former-players", []);
const nameOf = ({ name }) => (name ? el("bdi", name) : "a player with no name");

/**
 * The token of the link that was opened, if one was. It leaves the address bar, where it would be
 * shared by accident, and the tab keeps it until the question is left.
 */
export function offeredToken({ id, parameters }, signal) {
  const linked = parameters.get("token")?.match(/^[\w.-]+/)?.[0];
  const token = linked ?? (id ? loadForTab("sign-in", null) : null);
  saveForTab("sign-in", token);
  if (!token) return null;
  rewriteLink(signInLink());
  const forget = () => location.hash === signInLink() || saveForTab("sign-in", null);
  signal.addEventListener("abort", forget);
  return token;
}

export async function signInScreen(root, token, signal) {
  const [offered, own] = await Promise.all([playerOf(token, signal), currentPlayer(signal)]);
  if (!offered) {
    root.replaceChildren(
      deadEnd("This link no longer works", "Ask for a new one where it came from."),
    );
    return;
  }
  if (offered.player_id === own?.player_id) {
    toast("This device is signed in already.");
    go(playerLink());
    return;
  }
  const kept = own
    ? "The games on this device stay under Your games, and you can switch back under Your player."
    : savedGames().length > 0 && "The games saved on this device become that player’s too.";
  const signIn = async () => {
    await switchTo(offered, token);
    go(homeLink());
  };
  showPage(
    root,
    { title: "Sign in" },
    box(
      el("h2", "Play as ", nameOf(offered), " on this device?"),
      el("p.quiet", "Only use a link that you made yourself, or that your club sent you."),
      kept && el("p.quiet", kept),
      el(
        "div.button-row",
        linkButton("Not now", homeLink()),
        button("Sign in", signIn, { kind: "primary" }),
      ),
    ),
  );
}

export function formerPlayersSection() {
  const switchBack = async ({ id, token }) => {
    const player = await playerOf(token);
    if (player) await switchTo(player, token);
    else {
      forgetFormer(id);
      toast("That player has been deleted, or this device was signed out of it.");
    }
    go(playerLink());
  };
  const line = (former) =>
    row({
      title: el("bdi", former.name ?? "A player with no name"),
      details: ["Keeps its own ratings and study"],
      actions: button("Switch", () => switchBack(former)),
    });
  const lines = formerPlayers().map(line);
  return lines.length > 0 && section("Also on this device", el("ul.games", lines));
}

/** Null unless this is a player's token with which one can play. */
async function playerOf(token, signal) {
  try {
    const player = await readPlayer(token, signal);
    const { tokens } = await playerTokens(token, signal);
    return tokens.some((each) => each.current && each.read_only) ? null : player;
  } catch (error) {
    if (error.code !== "invalid_token" && error.code !== "forbidden") throw error;
    return null;
  }
}

/** One player's seats cannot be given to another, so the earlier player's token stays here. */
async function switchTo({ player_id: id, name }, token) {
  const own = await currentPlayer();
  if (own) {
    const former = { id: own.player_id, name: own.name, token: playerToken() };
    const games = await gameIdsOf(former.token);
    keepGamesOf(former.token, games);
    save("former-players", [former, ...formerPlayers()]);
  }
  forgetFormer(id);
  becomePlayer({ id, token });
  showSignedOut(false);
  changeSettings({ name: name ?? "" });
}

function forgetFormer(id) {
  const token = formerPlayers().find((former) => former.id === id)?.token;
  if (!token) return;
  for (const game of savedGames()) if (game.tokens.former === token) forgetToken(game.id, token);
  save(
    "former-players",
    formerPlayers().filter((former) => former.id !== id),
  );
}

async function gameIdsOf(token) {
  const ids = [];
  let cursor = null;
  do {
    const page = await myGames(token, { limit: LARGEST_PAGE, cursor });
    ids.push(...page.games.map(({ id }) => id));
    cursor = page.next_cursor;
  } while (cursor);
  return ids;
}
