// The least Hearts that boardgame.io can serve: following suit, tricks and points, with no passing.
const { INVALID_MOVE } = require("boardgame.io/core");

const RANKS = "23456789TJQKA";
const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

function deal(G, random) {
  const deck = random.Shuffle(DECK);
  G.hands = [0, 1, 2, 3].map((seat) => deck.slice(seat * 13, seat * 13 + 13));
  G.turn = G.hands.findIndex((hand) => hand.includes("2C"));
  return G;
}

function legalCards(hand, trick) {
  const following = hand.filter((card) => card[1] === trick[0]?.[1]);
  return following.length ? following : hand;
}

function play({ G, random }, card) {
  if (!legalCards(G.hands[G.turn], G.trick).includes(card)) return INVALID_MOVE;
  G.hands[G.turn] = G.hands[G.turn].filter((held) => held !== card);
  G.trick.push(card);
  G.turn = (G.turn + 1) % 4;
  if (G.trick.length < 4) return;
  const heights = G.trick.map((each) => (each[1] === G.trick[0][1] ? RANKS.indexOf(each[0]) : -1));
  G.turn = (G.turn + heights.indexOf(Math.max(...heights))) % 4;
  for (const each of G.trick) G.totals[G.turn] += each === "QS" ? 13 : Number(each[1] === "H");
  G.trick = [];
  if (!G.hands[0].length) deal(G, random);
}

const Hearts = {
  name: "hearts",
  disableUndo: true,
  setup: ({ random }) => deal({ trick: [], totals: [0, 0, 0, 0] }, random),
  moves: { play: { move: play, client: false } },
  turn: { minMoves: 1, maxMoves: 1, order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : null)),
  }),
};

module.exports = { Hearts, legalCards };
