// A card, such as "QS", as a name and as a picture.

import { setAttributes } from "../lib/dom.js";
import { capitalised, listed } from "../lib/words.js";
import { drawBack, drawFace, drawPlainFace, drawTag } from "./art.js";

const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
// In the order shown, so that red and black alternate.
const SUIT_NAMES = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };
const SUIT_ORDER = Object.keys(SUIT_NAMES);

export const suitName = (card) => SUIT_NAMES[card[1]];
export const cardName = (card) => capitalised(spoken(card));
export const theCards = (cards) => listed(cards.map((card) => `the ${spoken(card)}`));

/** The server sorts by rank within each suit, and a stable sort keeps that. */
export function inDisplayOrder(cards) {
  return cards.toSorted((a, b) => SUIT_ORDER.indexOf(a[1]) - SUIT_ORDER.indexOf(b[1]));
}

export const cardFace = (card) => named(drawFace(card), card);
export const plainFace = (card) => named(drawPlainFace(card), card);
export const cardTag = (card) => named(drawTag(card), card);

let back;

export function cardBack() {
  back ??= drawBack();
  return back.cloneNode(true);
}

function spoken(card) {
  return `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${suitName(card)}`;
}

function named(picture, card) {
  setAttributes(picture, { role: "img", "aria-label": cardName(card) });
  return picture;
}
