// Those whom the player has blocked.

import { myBlocks, setBlock } from "../api/people.js";
import { region, section } from "../club/page.js";
import { el } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/feedback.js";
import { redraw, row } from "../ui/lists.js";

export function blocksSection(token, signal) {
  const element = region();
  const refresh = async () => {
    const { blocks } = await myBlocks(token, signal);
    redraw(element, blocks.length > 0 && section("Blocked", el("ul.games", blocks.map(line))));
  };
  const line = ({ public_id: id, name }) =>
    row({
      key: id,
      title: el("bdi", name ?? "A player with no name"),
      details: [],
      actions: button("Unblock", async () => {
        await setBlock(token, id, false);
        announce("They are no longer blocked.");
        await refresh();
      }),
    });
  return { element, refresh };
}
