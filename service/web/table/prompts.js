// What the line above the hand says.

import { suitName } from "../cards/card.js";
import { giverTo, receiverOf } from "../lib/seats.js";
import { counted, who, whom } from "../lib/words.js";

const PAUSED = "The game is paused, and its clock stopped.";
const RESIGNED = "You have left this game, and a bot has your seat for good.";

export function isBotPlayingForMe(view) {
  return view.you !== null && view.seats[view.you.seat].kind === "bot";
}

export function hasResigned(view) {
  return view.you !== null && view.seats[view.you.seat].resigned;
}

export function isMyMove(view) {
  return view.you?.legal_cards.length > 0 && !isBotPlayingForMe(view) && !view.paused;
}

export function promptFor(view) {
  if (view.phase === "waiting" || view.end_reason) return "";
  if (view.paused) return PAUSED;
  if (!view.you) return `You are watching. ${waitingFor(view)}`;
  if (hasResigned(view)) return RESIGNED;
  if (isBotPlayingForMe(view)) return "A bot is playing for you.";
  const { seat, received } = view.you;
  if (view.phase === "passing" && isMyMove(view)) {
    const receiver = whom(view, receiverOf(seat, view));
    return `Choose three cards to pass ${view.pass_direction}, to ${receiver}.`;
  }
  const now = isMyMove(view) ? yourTurn(view) : waitingFor(view);
  const isPassNews =
    received.length > 0 && view.tricks.length + view.current_trick.cards.length === 0;
  if (!isPassNews) return now;
  return `${who(view, giverTo(seat, view))} passed you the marked cards. ${now}`;
}

/** Why a card cannot be played now. Where a rule is the reason, the words are the server's. */
export function whyNot(view) {
  if (isMyMove(view)) return view.you.restriction.detail;
  if (view.paused) return PAUSED;
  if (hasResigned(view)) return RESIGNED;
  if (isBotPlayingForMe(view)) return "A bot is playing for you. Take your seat back first.";
  const reason = view.phase === "passing" ? "You have passed." : "It is not your turn.";
  return `${reason} ${waitingFor(view)}`;
}

function yourTurn(view) {
  const [led] = view.current_trick.cards;
  return led ? `Your turn: ${suitName(led)} were led.` : "Your turn to lead.";
}

function waitingFor(view) {
  if (view.awaiting.length === 0) return "";
  const [first, ...others] = view.awaiting;
  const awaited = others.length > 0 ? counted(view.awaiting.length, "player") : whom(view, first);
  return `Waiting for ${awaited} to ${view.phase === "passing" ? "pass" : "play"}.`;
}
