// The tokens of imported games that stop early, kept until a seat in them is chosen.

import { load, save } from "./storage.js";

const MOST_KEPT = 20;

const kept = () => load("imports", []);

/** `{id, tokens, assumed}`, if a seat in this game can still be chosen here. */
export const unseatedImport = (id) => kept().find((each) => each.id === id);

export function keepImport({ game, tokens, assumed }) {
  save("imports", [{ id: game.id, tokens, assumed }, ...kept()].slice(0, MOST_KEPT));
}

export function forgetImport(id) {
  save(
    "imports",
    kept().filter((each) => each.id !== id),
  );
}

export const forgetImports = () => save("imports", []);
