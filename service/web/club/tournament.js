// One tournament: entering it, its standings, and the way to each hand once it has closed.

import { GameClient, ruleBook } from "../api/client.js";
import { closeTournament, enterTournament, readTournament, standings } from "../api/club.js";
import { serverNow } from "../api/http.js";
import { unusualRules } from "../home/rule-words.js";
import { el } from "../lib/dom.js";
import { rememberName, requirePlayer } from "../lib/player.js";
import {
  go,
  reopenScreen,
  replayLink,
  tableLink,
  tournamentLink,
  tournamentListLink,
} from "../lib/routes.js";
import { settings } from "../lib/settings.js";
import { sleep } from "../lib/time.js";
import { counted } from "../lib/words.js";
import { button, linkButton, nameField } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { keptForm } from "../ui/kept-form.js";
import { day, moment, pagedList } from "../ui/lists.js";
import { shareBox } from "../ui/share.js";
import { box, figures, percentage, rankTable, section, showPage, tabs } from "./page.js";
import { handAtEveryTable } from "./tournament-hand.js";

const PAGE_SIZE = 50;
const CLOSING_POLL_MS = 2000;
const OPEN_POLL_MS = 30_000;
// A longer one may be cut short in the top bar, so it is written out below.
const LONGEST_TITLE = 20;
const COLUMNS = { Hands: ({ hands }) => hands, Score: ({ score }) => percentage(score) };

export function titleOf({ id, name }) {
  const [, date] = id.match(/^daily-([\d-]+)$/) ?? [];
  return date ? `Daily deals, ${day(`${date}T12:00`)}` : name;
}

export function closing({ status, closes_at: closes, closed_at: closed }) {
  if (status === "open") return `closes ${moment(closes)}`;
  return status === "closed" ? `closed ${moment(closed)}` : "closing now";
}

export async function tournamentScreen(root, { id, hand }, token, signal) {
  const tournament = await readTournament(token, id, signal);
  const isClosed = tournament.status === "closed";
  const shownHand = isClosed && hand >= 1 && hand <= tournament.hands ? hand : null;
  const content = shownHand
    ? await handAtEveryTable(tournament, shownHand, token, signal)
    : await overview(tournament, token, signal);
  const back = { link: tournamentLink(), label: "All tournaments" };
  showPage(
    root,
    { title: titleOf(tournament), back },
    isClosed && handTabs(tournament, shownHand),
    content,
  );
  if (!isClosed) await reopenAtTheClose(tournament, token, signal);
}

async function reopenAtTheClose({ id, status, closes_at: closes }, token, signal) {
  do {
    const left = status === "open" ? Date.parse(closes) - serverNow() : 0;
    await sleep(Math.min(Math.max(left, CLOSING_POLL_MS), OPEN_POLL_MS), signal);
  } while (document.hidden || (await readTournament(token, id, signal)).status === status);
  reopenScreen();
}

function handTabs({ id, hands }, shown) {
  const numbers = Array.from({ length: hands }, (_, index) => index + 1);
  const label = (hand) => [el(hand > 1 ? "span.unseen" : "span", "Hand "), `${hand}`];
  return tabs("Results", [
    ["Standings", tournamentLink(id), shown === null],
    ...numbers.map((hand) => [el("span", label(hand)), tournamentLink(id, hand), hand === shown]),
  ]);
}

async function overview(tournament, token, signal) {
  const { id, you, hands, status } = tournament;
  const [book, table, ranks] = await Promise.all([
    ruleBook(signal),
    you?.game_id && ownTable(you.game_id, token, signal),
    pagedList({
      read: (cursor) => standings(token, id, { limit: PAGE_SIZE, cursor }, signal),
      field: "standings",
      draw: (lines, page) => standingsOf(tournament, lines, page),
      empty: status === "open" ? "Nobody has entered yet." : "Nobody entered.",
    }),
  ]);
  const facts = [
    counted(hands, "hand"),
    `${tournament.bot_level} bots`,
    ...unusualRules({ ...tournament.rules, max_hands: null }, book),
    closing(tournament),
  ];
  const mayClose = status === "open" && you?.is_maker && !you.game_id;
  return [
    box(
      titleOf(tournament).length > LONGEST_TITLE && el("h2", el("bdi", tournament.name)),
      el("p", facts.join(" · ")),
      you?.game_id ? ownPart(tournament, table) : entry(tournament),
    ),
    section("Standings", ranks),
    status === "open" &&
      tournament.visibility !== "private" &&
      section("Invite others", shareBox("Link to the tournament", tournamentLink(id))),
    id.startsWith("daily-") && linkButton("Earlier results", tournamentListLink("closed")),
    mayClose && button("Close the tournament", () => askToClose(id, token)),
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

function entry({ id, status, you }) {
  if (status !== "open") return null;
  const enter = async ({ name }) => {
    await rememberName(name);
    const { game } = await enterTournament(await requirePlayer(), id);
    go(tableLink(game.id));
  };
  const once = "Everybody gets the same cards. You play them once, with no hints and no clock.";
  return [
    el("p.quiet", once, you?.is_maker && " If you enter, you cannot close it early."),
    keptForm(
      "entry",
      nameField(settings.name, { placeholder: "Shown in the standings" }),
      "Enter and play",
      enter,
    ),
  ];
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

function standingsOf({ status, hands, entrants }, lines, { own, through_hand: through }) {
  const isHidden = status === "open" && through === 0;
  const covered = `Until the close, scores cover only the hands that you have played: ${through} of ${hands}.`;
  const unranked = () => lines.map((line) => ({ ...line, rank: "–" }));
  return [
    own &&
      !isHidden &&
      box(
        figures([
          ["Your rank", `${own.rank} of ${entrants}`],
          ["Your score", percentage(own.score)],
        ]),
      ),
    isHidden ? rankTable(unranked(), { ...COLUMNS, Score: () => "–" }) : rankTable(lines, COLUMNS),
    el(
      "p.quiet",
      "A score is the share of the others that you beat with the same cards. ",
      status === "open" && covered,
    ),
  ];
}

function askToClose(id, token) {
  const question = {
    title: "Close the tournament?",
    consequence: "Nobody else can enter, and hands that are not finished earn nothing.",
    label: "Close it",
  };
  confirmThen(question, async () => {
    await closeTournament(token, id);
    reopenScreen();
  });
}
