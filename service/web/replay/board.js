// The replay's step on the felt, with the cards face up.

import { SEATS } from "../lib/seats.js";
import { Board } from "../ui/board.js";

export function replayBoard(replay) {
  const board = new Board();
  replay.watch(() => {
    const { view, step, eyes } = replay;
    board.show(view, { bottom: eyes ?? view.you?.seat ?? 0, winner: step.completes?.winner });
    for (const seat of SEATS) {
      const { cards, cards_left: count } = view.seats[seat];
      if (replay.seesHandOf(seat)) board.seat(seat).holdFaceUp(cards, marksFor(replay, seat));
      else board.seat(seat).holdFaceDown(count);
    }
  });
  return board.element;
}

function marksFor({ view, hand, step, costlyMoves }, seat) {
  const legal = view.seats[seat].legal_cards;
  const isFreshFromPass = view.phase === "playing" && view.tricks.length === 0;
  const better = costlyMoves.find(({ seq }) => seq === step.seq)?.best ?? [];
  return (card) => ({
    "data-barred": legal.length > 0 && !legal.includes(card),
    "data-received": isFreshFromPass && Boolean(hand.received?.[seat].includes(card)),
    "data-hinted": better.includes(card),
  });
}
