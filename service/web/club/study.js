// One's costliest habits, each with the guide's advice and examples to try again.

import { GameClient } from "../api/client.js";
import { insights, strategyGuide } from "../api/club.js";
import { playerWithSeats } from "../lib/adoption.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { playerToken } from "../lib/player.js";
import { go, guideLink, replayLink } from "../lib/routes.js";
import { company, counted, number } from "../lib/words.js";
import { retryExample } from "../replay/fork.js";
import { stepsOf } from "../replay/steps.js";
import { button } from "../ui/controls.js";
import { moment, redraw, row } from "../ui/lists.js";
import { box, figures } from "./page.js";
import { showStudyPage } from "./study-page.js";

const EXAMPLES_SHOWN = 3;
const NO_HANDS = "The mistakes in your hands will be gathered here.";

export async function screen(root, _route, signal) {
  const [guide] = await Promise.all([strategyGuide(signal), playerWithSeats()]);
  signal.throwIfAborted();
  const sections = guide.chapters.flatMap((chapter) => chapter.sections);
  const [status, habits] = [el("div", { role: "status" }), el("div.club-lists")];
  showStudyPage(root, "Habits", status, habits);
  let pending = 0;
  const show = async () => {
    if (!playerToken()) {
      redraw(habits, el("p.empty", NO_HANDS));
      return;
    }
    const found = await insights(playerToken(), {}, signal);
    pending = found.hands_pending;
    redraw(status, pending > 0 && el("p.quiet.working", `Reviewing ${counted(pending, "hand")}…`));
    const advice = ({ theme }) => sections.find((each) => each.theme === theme)?.text;
    redraw(
      habits,
      summary(found),
      found.themes.map((each) => habit(each, advice(each))),
    );
  };
  await show();
  await keepFresh(show, signal, () => pending > 0);
}

function summary({ hands_reviewed: hands, hands_pending: pending, ...found }) {
  if (hands === 0) return pending === 0 && el("p.empty", NO_HANDS);
  const totals = figures([
    ["Hands reviewed", hands],
    ["Points lost a hand", found.points_lost_per_hand.toFixed(1)],
  ]);
  const meaning =
    found.themes.length > 0
      ? "A mistake’s cost is the points that it is expected to lose, against the best move."
      : "No mistake was found in them.";
  return box(totals, el("p.quiet", meaning));
}

function habit({ theme, title, count, points_lost: lost, examples }, advice) {
  const line = (example) =>
    row({
      key: `${example.game_id} ${example.version}`,
      title: `${example.cost.toFixed(1)} points lost`,
      details: [
        `Hand ${example.hand_number}`,
        moment(example.ended_at),
        company(example),
        `you scored ${number(example.points)}`,
      ],
      actions: [
        button("See it", () => showMove(example, playerToken())),
        button("Try it again", () => retryExample(example), { kind: "primary" }),
      ],
    });
  return el(
    "section.box.stack.habit",
    { "data-key": theme },
    el("h2", title),
    el("p.cost", `${lost.toFixed(1)} points lost in ${counted(count, "move")}`),
    advice && el("p", advice, " ", el("a", { href: guideLink(theme) }, "More in the guide")),
    el("ul.games", examples.slice(0, EXAMPLES_SHOWN).map(line)),
  );
}

async function showMove({ game_id: id, hand_number: hand, seat, version }, player) {
  const steps = stepsOf(await new GameClient(id, { player }).hand(hand));
  const move = steps.findIndex((step) => step.seat === seat && step.version > version);
  go(replayLink(id, hand, { move, seat }));
}
