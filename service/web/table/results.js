// The panel at the end of a hand, and the parts that the game's own shares with it.

import { el } from "../lib/dom.js";
import { replayLink } from "../lib/routes.js";
import { SEATS } from "../lib/seats.js";
import { nameOf, number, signed, who } from "../lib/words.js";
import { profileButton } from "../people/name.js";
import { button, linkButton } from "../ui/controls.js";
import { announce } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/seat.js";
import { isBotPlayingForMe } from "./prompts.js";

const READ_RESULT_MS = 6000;

export function handResult(view, scored, onDone) {
  const title = scored.moon === null ? `Hand ${scored.hand_number} scored` : moonShot(view, scored);
  const tally = (seat) => `${who(view, seat)} ${scored.points[seat]}, total ${scored.totals[seat]}`;
  announce(`${title}. ${SEATS.map(tally).join("; ")}.`);
  // The game goes on meanwhile, if it waits for nobody here or a clock is running.
  if (!view.you || isBotPlayingForMe(view) || view.turn_seconds) setTimeout(onDone, READ_RESULT_MS);
  const next = button("Next hand", onDone, { kind: "primary" });
  next.toggleAttribute("data-first-focus");
  return panel({
    emblem: scored.moon !== null && "moon",
    title,
    content: standings(view, scored.points),
    actions: [next, linkButton("Replay hand", replayLink(view.id, scored.hand_number))],
  });
}

export function moonShot(view, scored) {
  return `${who(view, scored.moon)} shot the moon`;
}

export function standings(view, points, winners = []) {
  const row = (seat) =>
    el(
      "tr",
      { "data-mine": seat === view.you?.seat, "data-winner": winners.includes(seat) },
      el(
        "th",
        { scope: "row" },
        el(
          "span.person",
          avatar(view, seat),
          el(
            "span.standing-name",
            profileButton(
              seat !== view.you?.seat && view.seats[seat].public_id,
              el("bdi", nameOf(view, seat)),
            ),
            view.seats[seat].resigned && el("small", "resigned"),
          ),
        ),
      ),
      points && el("td", signed(points[seat])),
      el("td.total", number(view.totals[seat])),
    );
  const headings = ["Player", points && "Hand", "Total"].filter(Boolean);
  return el(
    "table.standings",
    el(
      "thead",
      el(
        "tr",
        headings.map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el("tbody", SEATS.toSorted((a, b) => view.totals[a] - view.totals[b]).map(row)),
  );
}

export function panel({ emblem, title, content, actions }) {
  return el(
    "section.panel.result.stack",
    { tabindex: -1, "aria-label": title },
    emblem && el(`div.emblem.${emblem}`, icon(emblem)),
    el("h2", title),
    content,
    el("div.button-row", actions),
  );
}
