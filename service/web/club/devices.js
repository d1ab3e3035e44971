// The links that sign a player's other devices in. Each link is one player token.

import { createToken, playerTokens, revokeToken } from "../api/club.js";
import { el } from "../lib/dom.js";
import { playerLink } from "../lib/routes.js";
import { button } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { moment, redraw, row } from "../ui/lists.js";
import { shareBox } from "../ui/share.js";
import { section } from "./page.js";

export async function devicesSection(token, signal) {
  const list = el("ul.games");
  const refresh = async () => {
    const { tokens } = await playerTokens(token, signal);
    redraw(list, tokens.toSorted((a, b) => b.current - a.current).map(line));
  };
  const line = ({ token_id: id, current, created_at: made, expires_at: ends, read_only: reads }) =>
    row({
      key: id,
      title: current ? "This device" : "Another device",
      details: [`Added ${moment(made)}`, ends && `ends ${moment(ends)}`, reads && "only reads"],
      actions: !current && button("Revoke", () => askToRevoke(id)),
    });
  const askToRevoke = (id) => {
    const question = {
      title: "Revoke this link?",
      consequence: "It stops working, and any device that used it is signed out.",
      label: "Revoke the link",
    };
    confirmThen(question, async () => {
      await revokeToken(token, id);
      await refresh();
      // The button that the dialog would give the focus back to has gone.
      setTimeout(() => add.focus());
    });
  };
  const add = button(
    "Add a device",
    async () => {
      const made = await createToken(token);
      await refresh();
      openDialog(
        "Add a device",
        el(
          "p",
          "Open this link on the other device. Whoever has it plays as you, until you revoke it.",
        ),
        shareBox("Link for another device", playerLink(made.token)),
      );
    },
    { iconName: "link" },
  );
  await refresh();
  const why = "There is no password. A second device is also your way back if this one is lost.";
  return section("Devices", el("p.quiet", why), list, add);
}
