// The game as a file, the hand for another site, and the audit of the stored log.

import { SERVER } from "../api/connection.js";
import { el } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { copyButton } from "../ui/share.js";
import { auditReport } from "./audit.js";
import { chooseRecord } from "./import.js";
import { section } from "./section.js";

export function recordSection(replay) {
  const { game, latest } = replay;
  const saveJson = async () =>
    download(`hearts-${game.id}.json`, JSON.stringify(await game.record("json")));
  const saveText = async () => download(`hearts-${game.id}.txt`, await game.record("text"));
  return section(
    "Record",
    auditReport(replay),
    el(
      "div.button-row",
      button("Record", saveJson, { iconName: "download" }),
      button("Transcript", saveText, { iconName: "download" }),
    ),
    !latest.end_reason && el("p.quiet", "The hand that is being played is left out of them."),
    latest.visibility !== "private" &&
      button("Embed this hand", () => offerEmbedding(replay), { iconName: "code" }),
    button("Open a record", chooseRecord, { iconName: "upload" }),
    el("p.quiet", "Or drop a record or a transcript anywhere on the page."),
  );
}

function offerEmbedding({ game, hand: { hand_number: hand }, index, eyes }) {
  const url = new URL(`embed/${game.id}/${hand}`, SERVER);
  if (index > 0) url.searchParams.set("move", index);
  if (eyes !== null) url.searchParams.set("seat", eyes);
  const source = url.href.replaceAll("&", "&amp;");
  const html = `<iframe src="${source}" title="Hand ${hand}" width="100%" height="560"></iframe>`;
  const code = el("textarea.code", { readonly: true, rows: 5, "aria-label": "HTML" }, html);
  const preview = el("a.button.plain", { href: url, target: "_blank" }, "Preview");
  openDialog(
    "Embed this hand",
    el("p", "Paste this into your site. Its readers step through the hand, from the move shown."),
    code,
    el("div.button-row", copyButton(code, "code"), preview),
  );
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
