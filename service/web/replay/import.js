// Opening a record from a file, chosen or dropped anywhere on the page.

import { GameClient, importRecord } from "../api/client.js";
import { ApiError } from "../api/http.js";
import { el } from "../lib/dom.js";
import { ensurePlayer } from "../lib/player.js";
import { go, replayLink, tableLink } from "../lib/routes.js";
import { saveCreated } from "../lib/saved-games.js";
import { SEATS } from "../lib/seats.js";
import { nameOf } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { openDialog, sendFromDialog } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
import { avatar } from "../ui/seat.js";
import { faultsInWords } from "./import-faults.js";

const LARGEST_UPLOAD = 8 * 1024 * 1024;
const MOST_FAULTS_SHOWN = 8;

export function chooseRecord() {
  const input = el("input", { type: "file", onchange: () => openRecord(input.files[0]) });
  input.click();
}

export function acceptDroppedRecords() {
  const showTarget = (shown) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    openRecord(event.dataTransfer.files[0]);
  });
}

async function openRecord(file) {
  try {
    const created = await importRecord(await contentOf(file), await ensurePlayer());
    const { game, assumed } = created;
    if (game.end_reason === null) {
      offerSeats(created);
      return;
    }
    go(replayLink(game.id, 1));
    if (assumed.length > 0) toast(assumed.join(" "));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showRefusal(file, error);
  }
}

// A failed upload looks like a lost connection and is retried, so what could fail is tried here.
async function contentOf(file) {
  if (file.size > LARGEST_UPLOAD) throw new ApiError({ detail: "It is too large to be a record." });
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new ApiError({ detail: "It is not a file that this browser can read." });
  }
}

/** A record that stops early is a live game. Bots take the other seats, so that it can go on. */
function offerSeats(created) {
  const { game, assumed } = created;
  const choice = (seat) => {
    const note = game.phase === "playing" && game.awaiting.includes(seat) && el("small", "to move");
    const label = el("span.person", avatar(game, seat), el("bdi", nameOf(game, seat)), note);
    const take = () => sendFromDialog(() => takeOneSeat(created, seat));
    return button(label, take, { kind: "seat-choice" });
  };
  const hasReplay = game.scores.length > 0;
  openDialog(
    "Choose your seat",
    el("p", `The record stops in hand ${game.hand_number}. Bots take the other three seats.`),
    el("div.people", SEATS.map(choice)),
    hasReplay && linkButton("Only replay it", replayLink(game.id, 1)),
    assumed.length > 0 && el("p.quiet", assumed.join(" ")),
  );
}

async function takeOneSeat(created, mine) {
  const { game, tokens } = created;
  saveCreated(created, mine);
  for (const seat of SEATS.filter((other) => other !== mine)) {
    await new GameClient(game.id, { seat: tokens.seats[seat] }).changeSeat(seat, { kind: "bot" });
  }
  go(tableLink(game.id));
}

function showRefusal(file, error) {
  openDialog(
    "That record cannot be opened",
    el("p.quiet", el("bdi", file.name)),
    faultsInWords(error)
      .slice(0, MOST_FAULTS_SHOWN)
      .map((fault) => el("p", fault)),
  );
}
