// Why a record was refused, with its players' names and without JSON pointers.

import { capitalised, listed } from "../lib/words.js";

const ORDINALS = ["first", "second", "third", "fourth"];
const PARTS = {
  deal: "the deal",
  passes: "the pass",
  pass_direction: "the direction of the pass",
  plays: "the plays",
  points: "the points",
};

/** One sentence for each fault in an `ApiError`. */
export function faultsInWords({ message, errors, players }) {
  if (errors.length === 0) return [message];
  const nameOf = (seat) => players[seat] ?? `the ${ORDINALS[seat]} player`;
  const named = (_, seats) => listed(seats.split(", ").map(nameOf));
  return errors.map(({ pointer, detail }) => {
    // A fault in the play says where it is. One in a typed line quotes the file's own numbers.
    if (/^hand \d/.test(detail)) {
      return sentence(detail.replace(/\bseats? ([0-3](?:, [0-3])*)\b/g, named));
    }
    return sentence(pointer ? `${placeAt(pointer, nameOf)}: ${lowered(detail)}` : detail);
  });
}

function placeAt(pointer, nameOf) {
  const [, field, key, part, index] = pointer.split("/");
  if (field === "players" && key in ORDINALS) return `the ${ORDINALS[key]} player’s name`;
  if (field === "rules" && key) return `the rule “${key}”`;
  if (field !== "hands" || !/^\d+$/.test(key)) return `“${field}”`;
  const hand = `hand ${Number(key) + 1}`;
  if (!part) return hand;
  if (part === "plays" && index) return `${hand}, trick ${Math.floor(index / 4) + 1}`;
  const owner = part in PARTS && index in ORDINALS ? ` of ${nameOf(index)}` : "";
  return `${hand}, ${PARTS[part] ?? `“${part}”`}${owner}`;
}

const lowered = (text) => text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
const sentence = (text) => capitalised(/[.?!]$/.test(text) ? text : `${text}.`);
