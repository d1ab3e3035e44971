// Turns events, which arrive in bursts, into play at a human pace.

import { theCards } from "../cards/card.js";
import { currentPlayer } from "../lib/player.js";
import { giverTo } from "../lib/seats.js";
import { pause } from "../lib/time.js";
import { counted, who, whom } from "../lib/words.js";
import { announce, toast } from "../ui/feedback.js";
import { COLLECT_MS } from "../ui/trick.js";
import { ending } from "./puzzle.js";

const BETWEEN_PLAYS_MS = 650;
const READ_TRICK_MS = 1300;
const READ_PASS_MS = 1100;

const TIMEOUTS_OF_AN_ABSENTEE = 3;

const TIMED_MOVES = { cards_passed: "passed", card_played: "played" };
const PRESENTERS = {
  seat_changed: seatChanged,
  passes_exchanged: passesExchanged,
  card_played: cardPlayed,
  trick_won: trickWon,
  hand_scored: handScored,
  game_paused: tell("The game is paused."),
  game_resumed: tell("The game goes on."),
  game_ended: gameEnded,
};

/** Any other event, also of a type added later, just shows its view. */
export async function present(table, { event, view }) {
  table.signal.throwIfAborted();
  if (event.type in TIMED_MOVES) {
    if (event.actor.kind === "timeout") timeRanOut(table, view, event);
    else noteStandIn(table, view, event.data);
  }
  const presenter = PRESENTERS[event.type];
  if (presenter) await presenter(table, view, event);
  else table.show(view);
}

function tell(sentence) {
  return (table, view) => {
    announce(sentence);
    table.show(view);
  };
}

function timeRanOut(table, view, { type, data: { seat } }) {
  if (seat !== view.you?.seat) {
    const isAbsent = view.seats[seat].timeouts >= TIMEOUTS_OF_AN_ABSENTEE;
    if (isAbsent && !table.absentees[seat]) suggestBot(table, view, seat);
    table.absentees[seat] = isAbsent;
    return;
  }
  const left = view.forfeit_after - view.seats[seat].timeouts;
  const warning = left > 0 ? ` ${left} more in a row, and you forfeit the game.` : "";
  toast(`Time ran out, so a bot ${TIMED_MOVES[type]} for you.${warning}`);
}

async function suggestBot({ game }, view, seat) {
  const { may_seat_bot: seats } = await game.rights();
  if (!seats.includes(seat)) return;
  toast(`${who(view, seat)} seems to have gone. You can put a bot in from the menu.`);
}

/** A bot whose search is not to be had moves as a weaker level. */
function noteStandIn(table, view, { seat, level, fallback_from: asked }) {
  if (asked && !table.standIns.some(Boolean)) {
    toast(`The server is busy, so ${whom(view, seat)} is playing as ${level}, not ${asked}.`);
  }
  table.standIns[seat] = asked && level;
}

function seatChanged(table, view, { actor, data: { seat, kind, resigned } }) {
  const { kind: before, reserved, resigned: hadResigned, for: invited } = table.view.seats[seat];
  if (resigned && !hadResigned) {
    const deed = actor.kind === "timeout" ? "forfeited by running out of time" : "resigned";
    // A suspension resigns the player's seats, and this is then the first that they hear of it.
    const isImposed = seat === view.you?.seat && ["system", "operator"].includes(actor.kind);
    if (isImposed) currentPlayer(table.signal);
    else toast(`${who(view, seat)} ${deed}. A bot plays on.`);
  } else if (before === "open" && kind === "open") {
    if (invited && actor.kind === "system") toast("An invitation was declined.");
  } else if (before === "open" || (reserved && kind === "human" && !view.seats[seat].reserved))
    announce(`${who(view, seat)} joined.`);
  else if (kind === "open") announce(`${who(table.view, seat)} left.`);
  else if (kind === "bot") announce(`A bot is now playing for ${whom(view, seat)}.`);
  else if (before === "bot") announce(`${who(view, seat)} came back.`);
  table.show(view);
}

async function passesExchanged(table, view) {
  await pause(BETWEEN_PLAYS_MS, table.signal);
  if (view.you) {
    const giver = giverTo(view.you.seat, view);
    announce(`${who(view, giver)} passed you ${theCards(view.you.received)}.`);
  }
  table.show(view);
  if (view.you?.legal_cards.length === 0) await pause(READ_PASS_MS, table.signal);
}

async function cardPlayed(table, view, { actor, data: { seat, card } }) {
  const isOwnChoice = actor.kind === "player" && seat === view.you?.seat;
  // The time that a player took to think counts towards the pause.
  const waited = performance.now() - table.shownAt;
  if (!isOwnChoice) await pause(BETWEEN_PLAYS_MS - waited, table.signal);

  announce(`${who(view, seat)} played ${theCards([card])}.`);
  if (view.hearts_broken && !table.view.hearts_broken) announce("Hearts are broken.");
  table.show(view);
}

async function trickWon(table, view, { data: { seat, points } }) {
  table.markWinner(seat);
  const worth = points === 0 ? "" : ` and ${counted(points, "point")}`;
  table.say(`${who(view, seat)} took the trick${worth}.`);
  if (points > 0 && view.sole_taker === seat) announce(`All points so far: ${whom(view, seat)}.`);
  await pause(READ_TRICK_MS, table.signal);
  table.board.collectTrick(seat);
  await pause(COLLECT_MS, table.signal);
  table.show(view);
}

async function handScored(table, view, { data }) {
  table.lastScored = data;
  table.show(view);
  if ((await table.feed.peek()).type !== "game_ended") await table.showHandResult();
}

function gameEnded(table, view) {
  announce(`${ending(view, table.puzzle)}.`);
  table.show(view);
}
