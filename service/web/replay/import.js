// Opening a record from a file, chosen or dropped anywhere on the page.

import { importRecord } from "../api/client.js";
import { ApiError } from "../api/http.js";
import { el } from "../lib/dom.js";
import { keepImport } from "../lib/imports.js";
import { ensurePlayer } from "../lib/player.js";
import { go, replayLink, seatChoiceLink } from "../lib/routes.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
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
      keepImport(created);
      go(seatChoiceLink(game.id));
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

function showRefusal(file, error) {
  openDialog(
    "That record cannot be opened",
    el("p.quiet", el("bdi", file.name)),
    faultsInWords(error)
      .slice(0, MOST_FAULTS_SHOWN)
      .map((fault) => el("p", fault)),
  );
}
