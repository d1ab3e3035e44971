// The game as a file, and the audit of its stored log.

import { ApiError } from "../api/http.js";
import { el, fill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { chooseRecord } from "./import.js";
import { section } from "./section.js";

export function recordSection({ game }) {
  const audit = el("div.audit", el("p.quiet.working", "Checking the game’s log."));
  showAudit(audit, game);
  const saveJson = async () =>
    download(`hearts-${game.id}.json`, JSON.stringify(await game.record("json")));
  const saveText = async () => download(`hearts-${game.id}.txt`, await game.record("text"));
  return section(
    "Record",
    audit,
    el(
      "div.button-row",
      button("Record", saveJson, { iconName: "download" }),
      button("Transcript", saveText, { iconName: "download" }),
    ),
    button("Open a record", chooseRecord, { iconName: "upload" }),
    el("p.quiet", "Or drop a record or a transcript anywhere on the page."),
  );
}

async function showAudit(element, game) {
  try {
    const { valid, events_checked: checked, head_hash: hash, fault } = await game.audit();
    element.dataset.valid = valid;
    const finding = valid
      ? `${counted(checked, "event")} checked: every deal, move and score holds.`
      : fault.detail;
    const title = el("strong", valid ? "Audit passed" : "Audit failed");
    fill(
      element,
      icon(valid ? "check" : "warning"),
      el("p", title, el("small", finding), hash && el("code", hash)),
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(element, el("p.quiet", `The audit could not be run. ${error.message}`));
  }
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
