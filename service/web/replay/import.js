// Opening a record from a file, chosen or dropped anywhere on the page.

import { GameClient, importRecord } from "../api/client.js";
import { ApiError } from "../api/http.js";
import { el } from "../lib/dom.js";
import { go, replayLink, tableLink } from "../lib/routes.js";
import { saveCreated } from "../lib/saved-games.js";
import { SEATS } from "../lib/seats.js";
import { openDialog } from "../ui/dialog.js";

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
    const created = await importRecord(await contentOf(file));
    const { game } = created;
    if (game.end_reason === null) await takeOneSeat(created);
    go(game.scores.length > 0 ? replayLink(game.id, 1) : tableLink(game.id));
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
async function takeOneSeat(created) {
  const { game, tokens } = created;
  const [mine] = game.awaiting;
  for (const seat of SEATS.filter((other) => other !== mine)) {
    await new GameClient(game.id, { seat: tokens.seats[seat] }).changeSeat(seat, { kind: "bot" });
  }
  saveCreated(created, mine);
}

function showRefusal(file, { message, errors }) {
  const further = errors
    .filter(({ detail }) => !message.includes(detail))
    .slice(0, MOST_FAULTS_SHOWN);
  openDialog(
    "That record cannot be opened",
    el("p.quiet", el("bdi", file.name)),
    el("p", message),
    further.map(({ pointer, detail }) => el("p", pointer && el("code", pointer), ` ${detail}`)),
  );
}
