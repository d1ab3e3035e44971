// A pool's rated players, and one's own rating over time.

import { leaderboard, listPools, myRatings, ratingHistory } from "../api/club.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { currentPlayer, playerToken } from "../lib/player.js";
import { leaderboardLink, quickMatchLink, reopenScreen, replayLink } from "../lib/routes.js";
import { company, signed } from "../lib/words.js";
import { forMembers, linkButton, segments } from "../ui/controls.js";
import { moment, pagedList, redraw, row } from "../ui/lists.js";
import { box, rankTable, region, section, showPage } from "./page.js";
import { noSuchPool, poolNamed, poolTabs, ratingFigures, ratingText } from "./pools.js";
import { ratingChart } from "./rating-chart.js";

const PAGE_SIZE = 20;
const GAMES_CHARTED = 100;
const GAMES_LISTED = 5;
const PLACES = ["First", "Second", "Third", "Last"];
const COLUMNS = { Games: ({ games }) => games, Rating: ratingText };

export async function screen(root, { id }, signal) {
  const readPools = async () =>
    (await listPools(signal)).pools.filter((pool) => pool.rated || pool.name === id);
  const [pools, player] = await Promise.all([readPools(), currentPlayer(signal)]);
  const { ratings } = player ? await myRatings(playerToken(), signal) : { ratings: [] };
  const isMine = ({ name }) => ratings.some(({ pool }) => pool === name);
  const pool = poolNamed(pools, id ?? pools.find(isMine)?.name);
  if (!pool) {
    showPage(root, { title: "Leaderboard" }, noSuchPool(pools, leaderboardLink));
    return;
  }

  let around = "";
  const ranks = pagedList({
    read: (cursor) => {
      const query = { limit: PAGE_SIZE, ...(cursor ? { cursor } : { around }) };
      return leaderboard(playerToken(), pool.name, query, signal);
    },
    field: "entries",
    draw: (entries) => [
      rankTable(entries, COLUMNS),
      entries.some(({ provisional }) => provisional) &&
        el("p.quiet", "A rating with ? is provisional: it rests on few games."),
    ],
    empty: () => "Nobody has finished a rated game yet.",
  });
  const choice = segments({
    legend: "Show",
    name: "around",
    choices: [
      ["", "The top"],
      ["me", "Around me"],
    ],
    chosen: around,
    onChoose: (chosen) => {
      around = chosen;
      return ranks.restart();
    },
  });
  const [kinds, mine] = [region(), region()];
  const show = async (offered) => {
    const [own] = await Promise.all([
      playerToken() && ratingHistory(playerToken(), pool.name, { limit: GAMES_CHARTED }, signal),
      ranks.refresh(),
    ]);
    const isRated = own?.games > 0;
    redraw(kinds, poolTabs(offered, pool, leaderboardLink));
    redraw(mine, isRated ? ownRating(own) : el("p", "Finish a quick match to get a rating."));
    choice.hidden = !isRated;
  };
  await show(pools);
  showPage(
    root,
    { title: "Leaderboard" },
    kinds,
    box(mine, forMembers(linkButton("Play a quick match", quickMatchLink(pool.name), "primary"))),
    section("Players", choice, ranks.element),
  );
  await keepFresh(async () => {
    const offered = await readPools();
    return poolNamed(offered, pool.name) ? show(offered) : reopenScreen();
  }, signal);
}

function ownRating(rating) {
  const latest = rating.history.slice(0, GAMES_LISTED);
  return [
    ratingFigures(rating),
    latest.length > 0 && [
      ratingChart(rating.history.toReversed()),
      el("details.step", el("summary", "Latest games"), el("ul.games", latest.map(gameLine))),
    ],
  ];
}

function gameLine(game) {
  const { game_id: id, voided, resigned, place, rating_change: change } = game;
  const result = (voided && "Voided") || (resigned && "Resigned") || PLACES[place - 1];
  return row({
    key: `${id} ${voided}`,
    title: `${result}: ${signed(Math.round(change))}`,
    details: [moment(game.ended_at), company(game), `then ${ratingText(game)}`],
    actions: linkButton("Replay", replayLink(id, 1)),
  });
}
