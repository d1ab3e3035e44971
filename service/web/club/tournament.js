// One tournament: entering it, its standings, and the way to each hand once it has closed.

import { GameClient, ruleBook } from "../api/client.js";
import { closeTournament, enterTournament, readTournament, standings } from "../api/club.js";
import { unusualRules } from "../home/rule-words.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { currentPlayer, playerToken, rememberName, requirePlayer } from "../lib/player.js";
import {
  go,
  reopenScreen,
  replayLink,
  tableLink,
  tournamentLink,
  tournamentListLink,
} from "../lib/routes.js";
import { counted } from "../lib/words.js";
import { button, forMembers, linkButton } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { keptForm } from "../ui/kept-form.js";
import { day, moment, pagedList, redraw } from "../ui/lists.js";
import { shareBox } from "../ui/share.js";
import { ownName } from "./own-name.js";
import {
  box,
  figures,
  percentage,
  rankTable,
  region,
  retitle,
  section,
  showPage,
  tabs,
} from "./page.js";
import { handAtEveryTable } from "./tournament-hand.js";

const PAGE_SIZE = 50;
// A longer one may be cut short in the top bar, so it is written out below.
const LONGEST_TITLE = 20;
const ONCE = "Everybody gets the same cards. You play them once, with no hints and no clock.";

export function titleOf({ id, name }) {
  const [, date] = id.match(/^daily-([\d-]+)$/) ?? [];
  return date ? `Daily deals, ${day(`${date}T12:00`)}` : name;
}

export function closing({ status, closes_at: closes, closed_at: closed }) {
  if (status === "open") return `closes ${moment(closes)}`;
  return status === "closed" ? `closed ${moment(closed)}` : "closing now";
}

/** `daily` is read by that name each time, so at midnight the next day's deals take its place. */
export async function tournamentScreen(root, { id, hand }, signal) {
  const read = () => readTournament(playerToken(), id, signal);
  const first = await read();
  const shownHand = first.status === "closed" && hand >= 1 && hand <= first.hands ? hand : null;
  const { content, show } = shownHand
    ? handAtEveryTable(first.id, shownHand, signal)
    : overview(await ruleBook(signal), signal);
  const hands = region();
  const showAll = async (tournament) => {
    await show(tournament);
    redraw(hands, tournament.status === "closed" && handTabs(tournament, shownHand));
  };
  await showAll(first);
  const back = { link: tournamentLink(), label: "All tournaments" };
  showPage(root, { title: titleOf(first), back }, hands, content);
  await keepFresh(async () => {
    const tournament = await read();
    await showAll(tournament);
    retitle(root, titleOf(tournament));
  }, signal);
}

function handTabs({ id, hands }, shown) {
  const numbers = Array.from({ length: hands }, (_, index) => index + 1);
  const label = (hand) => [el(hand > 1 ? "span.unseen" : "span", "Hand "), `${hand}`];
  return tabs("Results", [
    ["Standings", tournamentLink(id), shown === null],
    ...numbers.map((hand) => [el("span", label(hand)), tournamentLink(id, hand), hand === shown]),
  ]);
}

function overview(book, signal) {
  let tournament = null;
  const ranks = pagedList({
    read: (cursor) => standings(playerToken(), tournament.id, { limit: PAGE_SIZE, cursor }, signal),
    field: "standings",
    draw: (lines, page) => standingsOf(tournament, lines, page),
    empty: () => (tournament.status === "open" ? "Nobody has entered yet." : "Nobody entered."),
  });
  const name = ownName("Shown in the standings");
  const entry = keptForm("entry", name.field, "Enter and play", async (values) => {
    await rememberName(values.name);
    const { game } = await enterTournament(await requirePlayer(), tournament.id);
    go(tableLink(game.id));
  });
  forMembers(entry);
  const [about, below] = [region(), region()];
  const show = async (latest) => {
    tournament = latest;
    const { you, status } = tournament;
    const mayEnter = status === "open" && !you?.game_id;
    const [table] = await Promise.all([
      you?.game_id && ownTable(you.game_id, playerToken(), signal),
      mayEnter && currentPlayer(signal),
      ranks.refresh(),
    ]);
    redraw(
      about,
      titleOf(tournament).length > LONGEST_TITLE && el("h2", el("bdi", tournament.name)),
      el("p", terms(tournament, book).join(" · ")),
      mayEnter
        ? el("p.quiet", ONCE, you?.is_maker && " If you enter, you cannot close it early.")
        : ownPart(tournament, table),
    );
    entry.hidden = !mayEnter;
    name.follow();
    redraw(below, waysOn(tournament));
  };
  return { content: [box(about, entry), section("Standings", ranks.element), below], show };
}

function terms(tournament, book) {
  return [
    counted(tournament.hands, "hand"),
    `${tournament.bot_level} bots`,
    ...unusualRules({ ...tournament.rules, max_hands: null }, book),
    closing(tournament),
  ];
}

function waysOn({ id, you, status, visibility }) {
  const isOpen = status === "open";
  // Keyed, so that another day's link gets a Copy button of its own.
  const link = el(
    "div",
    { "data-key": id },
    shareBox("Link to the tournament", tournamentLink(id)),
  );
  return [
    isOpen && visibility !== "private" && section("Invite others", link),
    id.startsWith("daily-") && linkButton("Earlier results", tournamentListLink("closed")),
    isOpen && you?.is_maker && !you.game_id && button("Close the tournament", () => askToClose(id)),
  ];
}

/** Null if the game has been deleted. */
async function ownTable(id, player, signal) {
  try {
    return await new GameClient(id, { player }, signal).view();
  } catch (error) {
    if (error.code !== "gone") throw error;
    return null;
  }
}

function ownPart({ hands, status }, view) {
  if (!view) return null;
  const hasResigned = view.seats[view.you.seat].resigned;
  if (!view.end_reason && !hasResigned) {
    return linkButton(`Play hand ${view.hand_number} of ${hands}`, tableLink(view.id), "primary");
  }
  const done = hasResigned ? "You resigned." : "You have played every hand.";
  return [
    status === "open" && el("p.quiet", `${done} The other tables are shown at the close.`),
    linkButton("Replay your hands", replayLink(view.id, 1)),
  ];
}

function standingsOf(tournament, lines, page) {
  const { own, through_hand: through } = page;
  const isFinal = tournament.status === "closed";
  const isScored = ({ hands }) => isFinal || (through > 0 && hands > 0);
  const soFar = isFinal ? "" : " so far";
  const columns = {
    Hands: ({ hands }) => `${hands}/${tournament.hands}`,
    [isFinal ? "Score" : "So far"]: (line) => (isScored(line) ? percentage(line.score) : "–"),
  };
  const ranked = lines.map((line) => (isScored(line) ? line : { ...line, rank: "–" }));
  const mine = own &&
    isScored(own) && [
      [`Your rank${soFar}`, `${own.rank} of ${page.ranked}`],
      [`Your score${soFar}`, percentage(own.score)],
    ];
  return [
    !isFinal && el("p.progress", el("strong", "Not final. "), progress(tournament, page)),
    mine && box(figures(mine)),
    rankTable(ranked, columns),
    el("p.quiet", "A score is the share of the others that you beat with the same cards."),
  ];
}

function progress({ hands }, { ranked, through_hand: through, still_playing: playing }) {
  const finished = `Finished so far: ${ranked - playing} of ${counted(ranked, "entrant")}.`;
  if (through === 0) return `${finished} Scores are shown for the hands that you have played.`;
  return `${finished} Scores cover the hands that you have played: ${through} of ${hands}.`;
}

function askToClose(id) {
  const question = {
    title: "Close the tournament?",
    consequence: "Nobody else can enter, and hands that are not finished earn nothing.",
    label: "Close it",
  };
  confirmThen(question, async () => {
    await closeTournament(playerToken(), id);
    reopenScreen();
  });
}
