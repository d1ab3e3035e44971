// A past hand in another site's frame. It only reads, and only what needs no token.

import { GameClient } from "../api/client.js";
import { ApiError } from "../api/http.js";
import { el } from "../lib/dom.js";
import { replayBoard } from "../replay/board.js";
import { Replay } from "../replay/replay.js";
import { controls } from "./controls.js";

const root = document.getElementById("screen");
const [id, handNumber] = location.pathname.split("/").slice(-2);
const parameters = new URLSearchParams(location.search);
const { signal } = new AbortController();

function showRefusal(error) {
  if (!(error instanceof ApiError)) throw error;
  root.replaceChildren(el("section.dead-end", el("h1", "No replay here"), el("p", error.message)));
}

async function showHand() {
  const game = new GameClient(id, {}, signal);
  const hand = await game.hand(handNumber);
  const eyes = parameters.has("seat") ? Number(parameters.get("seat")) : null;
  const replay = await Replay.open({ game, hand, eyes }, signal);
  replay.seek(Number(parameters.get("move")));
  document.title = `Hand ${hand.hand_number} replay · Hearts`;
  const heading = el("h1.unseen", `Replay of hand ${hand.hand_number}`);
  root.replaceChildren(heading, el("section.replay.embed", replayBoard(replay), controls(replay, signal)));
}

showHand().catch(showRefusal);
