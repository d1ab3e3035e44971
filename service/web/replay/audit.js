// The audit of a game's stored log, and where it found a fault.

import { GameClient } from "../api/client.js";
import { ApiError } from "../api/http.js";
import { el, fill } from "../lib/dom.js";
import { playerToken } from "../lib/player.js";
import { savedTokens } from "../lib/saved-games.js";
import { counted, whom } from "../lib/words.js";
import { deadEnd } from "../ui/dead-end.js";
import { icon } from "../ui/icons.js";

export function auditReport(replay) {
  const element = el("div.audit", el("p.quiet.working", "Checking the game’s log."));
  showAudit(element, replay);
  return element;
}

/** A handler for a screen's failure. A log too damaged to be shown can still be audited. */
export function showIfDamaged(root, id, signal) {
  return async (error) => {
    if (error.code !== "corrupt_game") throw error;
    const game = new GameClient(id, { ...savedTokens(id), player: playerToken() }, signal);
    const audit = await game.audit();
    if (audit.valid) throw error;
    root.replaceChildren(deadEnd("Audit failed", faultIn(audit)));
  };
}

async function showAudit(element, replay) {
  try {
    const audit = await replay.game.audit();
    const { valid, events_checked: checked, head_hash: hash } = audit;
    element.dataset.valid = valid;
    const finding = valid
      ? `${counted(checked, "event")} checked: every deal, move and score holds.`
      : faultIn(audit, nameOfEvent(replay, audit.first_bad_seq));
    const title = el("strong", valid ? "Audit passed" : "Audit failed");
    fill(
      element,
      icon(valid ? "check" : "warning"),
      el("p", title, el("small", finding), valid && hash && el("code", hash)),
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(element, el("p.quiet", `The audit could not be run. ${error.message}`));
  }
}

function faultIn({ first_bad_seq: seq, fault }, name) {
  const hand = fault.hand_number;
  if (seq === null) return fault.detail;
  const place = hand === null ? "Before the first deal" : `In hand ${hand}`;
  return `${place}, at event ${seq} of the log${name ? ` (${name})` : ""}. ${fault.detail}`;
}

/** Null unless the event is a move of the hand on the screen. */
function nameOfEvent({ steps, latest }, seq) {
  const move = steps.find((step) => step.seq === seq);
  if (!move) return null;
  const mover = whom(latest, move.seat);
  if (move.kind === "pass") return `the pass by ${mover}`;
  return `a card in trick ${move.trick}, by ${mover}`;
}
