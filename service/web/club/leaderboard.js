// A pool's rated players, and one's own rating over time.

import { leaderboard, listPools, myRatings, ratingHistory } from "../api/club.js";
import { el, fill } from "../lib/dom.js";
import { currentPlayer, playerToken } from "../lib/player.js";
import { leaderboardLink, quickMatchLink, replayLink } from "../lib/routes.js";
import { signed } from "../lib/words.js";
import { linkButton, segments } from "../ui/controls.js";
import { day, pagedList, row } from "../ui/lists.js";
import { box, rankTable, section, showPage } from "./page.js";
import { noSuchPool, poolNamed, poolTabs, ratingFigures, ratingText } from "./pools.js";
import { ratingChart } from "./rating-chart.js";

const PAGE_SIZE = 20;
const GAMES_CHARTED = 100;
const GAMES_LISTED = 5;
const PLACES = ["First", "Second", "Third", "Last"];
const COLUMNS = { Games: ({ games }) => games, Rating: ratingText };

export async function screen(root, { id }, signal) {
  const [{ pools }, player] = await Promise.all([listPools(signal), currentPlayer(signal)]);
  const rated = pools.filter((pool) => pool.rated || pool.name === id);
  const token = player && playerToken();
  const { ratings } = token ? await myRatings(token, signal) : { ratings: [] };
  const isMine = ({ name }) => ratings.some(({ pool }) => pool === name);
  const pool = poolNamed(rated, id ?? rated.find(isMine)?.name);
  if (!pool) {
    showPage(root, { title: "Leaderboard" }, noSuchPool(rated, leaderboardLink));
    return;
  }

  const ranks = el("div");
  let latest = null;
  const showRanks = async (around) => {
    latest = around;
    const list = await pagedList({
      read: (cursor) => {
        const query = { limit: PAGE_SIZE, ...(cursor ? { cursor } : { around }) };
        return leaderboard(token, pool.name, query, signal);
      },
      field: "entries",
      draw: (entries) => [
        rankTable(entries, COLUMNS),
        entries.some(({ provisional }) => provisional) &&
          el("p.quiet", "A rating with ? is provisional: it rests on few games."),
      ],
      empty: "Nobody has finished a rated game yet.",
    });
    if (latest === around) fill(ranks, list);
  };
  const choice = segments({
    legend: "Show",
    name: "around",
    choices: [
      ["", "The top"],
      ["me", "Around me"],
    ],
    chosen: "",
    onChoose: showRanks,
  });
  const [own] = await Promise.all([
    isMine(pool) && ratingHistory(token, pool.name, { limit: GAMES_CHARTED }, signal),
    showRanks(""),
  ]);
  showPage(
    root,
    { title: "Leaderboard" },
    poolTabs(rated, pool, leaderboardLink),
    box(
      own ? ownRating(own) : el("p", "Finish a quick match to get a rating."),
      linkButton("Play a quick match", quickMatchLink(pool.name), "primary"),
    ),
    section("Players", own && choice, ranks),
  );
}

function ownRating(rating) {
  const gameLine = (game) =>
    row({
      title: `${game.resigned ? "Resigned" : PLACES[game.place - 1]}: ${signed(Math.round(game.rating_change))}`,
      details: [day(game.ended_at), `then ${ratingText(game)}`],
      actions: linkButton("Replay", replayLink(game.game_id, 1)),
    });
  const latest = rating.history.slice(0, GAMES_LISTED);
  return [
    ratingFigures(rating),
    latest.length > 0 && [
      ratingChart(rating.history.toReversed()),
      el("details.step", el("summary", "Latest games"), el("ul.games", latest.map(gameLine))),
    ],
  ];
}
