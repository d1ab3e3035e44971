// The links that sign a player's other devices in. Each link is one player token.

import { createToken, playerTokens, revokeToken } from "../api/club.js";
import { el } from "../lib/dom.js";
import { faultInName } from "../lib/player.js";
import { playerLink } from "../lib/routes.js";
import { button, field } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { keptForm, showFault } from "../ui/kept-form.js";
import { moment, redraw, row } from "../ui/lists.js";
import { shareBox } from "../ui/share.js";
import { section } from "./page.js";

const WHY = "There is no password. A second device is also your way back if this one is lost.";

/** Its list is empty until `refresh` is called. */
export function devicesSection(token, signal) {
  const list = el("ul.games");
  const refresh = async () => {
    const { tokens } = await playerTokens(token, signal);
    redraw(list, tokens.toSorted((a, b) => b.current - a.current).map(line));
  };
  const line = (device) =>
    row({
      key: device.token_id,
      title: el("bdi", device.label ?? (device.current ? "This device" : "Another device")),
      details: factsOf(device),
      actions: !device.current && button("Revoke", () => askToRevoke(device)),
    });
  const askToRevoke = ({ token_id: id, label }) => {
    const link = label ? ["The link for ", el("bdi", label)] : "It";
    const question = {
      title: "Revoke this link?",
      consequence: [link, " stops working, and any device that used it is signed out."],
      label: "Revoke the link",
    };
    confirmThen(question, async () => {
      await revokeToken(token, id);
      await refresh();
      // The button that the dialog would give the focus back to has gone.
      setTimeout(() => add.focus());
    });
  };
  const add = button("Add a device", () => askForLabel(token, refresh), { iconName: "link" });
  return { element: section("Devices", el("p.quiet", WHY), list, add), refresh };
}

function factsOf(device) {
  const { current, label, last_used_at: used, expires_at: ends } = device;
  // The server knows the last use only to the hour.
  const use = used ? `Last used in the hour from ${moment(used)}` : "No use seen yet";
  return [
    current ? (label ? "This device" : "In use now") : use,
    `added ${moment(device.created_at)}`,
    ends && `ends ${moment(ends)}`,
    device.read_only && "only reads",
  ];
}

function askForLabel(token, onAdded) {
  const input = el("input", { name: "label", maxlength: 64, dir: "auto", autofocus: true });
  const make = async ({ label }) => {
    showFault(input, faultInName(label));
    if (faultInName(label)) {
      input.focus();
      return;
    }
    const made = await createToken(token, label);
    await onAdded();
    openDialog(
      "Add a device",
      el("p", "Open this link on the other device. Whoever has it plays as you, until you revoke it."),
      shareBox("Link for another device", playerLink(made.token)),
    );
  };
  const label = field("Name of the device", input, "Such as “Phone”, to know it by in this list.");
  openDialog("Add a device", keptForm("device", label, "Make its link", make));
}
