// Where seats are, relative to each other and on the screen.

export const SEATS = [0, 1, 2, 3];
export const PLACES = ["south", "west", "north", "east"];

const OFFSETS = { left: 1, across: 2, right: 3 };

export const placeOf = (seat, bottom) => PLACES[(seat - bottom + 4) % 4];
export const receiverOf = (seat, direction) => (seat + OFFSETS[direction]) % 4;
export const giverTo = (seat, direction) => (seat + 4 - OFFSETS[direction]) % 4;

export function playsOf({ leader, cards }) {
  return cards.map((card, order) => ({ card, order, seat: (leader + order) % 4 }));
}
