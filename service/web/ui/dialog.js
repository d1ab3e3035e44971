// Modal dialogs, one at a time. The browser traps the focus, gives it back, and handles Escape.

import { el } from "../lib/dom.js";
import { button, iconButton } from "./controls.js";

export function openDialog(title, ...content) {
  closeDialogs();
  const dialog = el(
    "dialog.dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: ({ target }) => target === dialog && dialog.close(),
    },
    el("div.dialog-head", el("h2", title), iconButton("close", "Close", closeDialogs)),
    el("div.dialog-body.stack", content),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** Asks before something that cannot be undone. */
export function confirmThen({ title, consequence, label }, action) {
  const proceed = async () => {
    await action();
    closeDialogs();
  };
  const choices = [button("Cancel", closeDialogs), button(label, proceed, { kind: "danger" })];
  openDialog(title, el("p", consequence), el("div.button-row", choices));
}
