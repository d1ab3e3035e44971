// Modal dialogs, one at a time. The browser traps the focus, gives it back, and handles Escape.

import { whenConnected } from "../api/connection.js";
import { el, setAttributes } from "../lib/dom.js";
import { button, iconButton } from "./controls.js";

export function openDialog(title, ...content) {
  closeDialogs();
  const dialog = el(
    "dialog.dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: ({ target }) => target === dialog && !isSending(dialog) && dialog.close(),
      oncancel: (event) => isSending(dialog) && event.preventDefault(),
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
  const proceed = () => sendFromDialog(action);
  const choices = [button("Cancel", closeDialogs), button(label, proceed, { kind: "danger" })];
  openDialog(title, el("p", consequence), el("div.button-row", choices));
}

/**
 * Does what the open dialog is for, and closes it. While the server is out of reach nothing is
 * sent, and closing the dialog calls it off. Once it is sent, the dialog offers no way out.
 */
export async function sendFromDialog(action) {
  const dialog = document.querySelector("dialog[open]");
  const status = el("p.quiet.sending", { role: "status" }, "Waiting for the connection.");
  const exits = dialog.querySelectorAll("button:not([aria-busy])");
  const lock = (isLocked) => {
    setAttributes(dialog, { closedby: isLocked && "none" });
    for (const exit of exits) exit.disabled = isLocked;
  };
  dialog.querySelector(".dialog-body").append(status);
  try {
    await whenConnected();
    if (!dialog.open) return;
    status.textContent = "Sent, so it can no longer be cancelled.";
    lock(true);
    await action();
    dialog.close();
  } finally {
    lock(false);
    status.remove();
  }
}

function isSending(dialog) {
  return dialog.hasAttribute("closedby");
}
