// The review: which moves cost points, and what was better.

import { ApiError } from "../api/http.js";
import { cardTag } from "../cards/card.js";
import { el, fill, setAttributes } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { guideLink } from "../lib/routes.js";
import { who } from "../lib/words.js";
import { button, forMembers } from "../ui/controls.js";
import { canFork, playOn } from "./fork.js";
import { section, showOnBoard } from "./section.js";
import { titleOf } from "./steps.js";

const BLUNDER_POINTS = 4;

export const severityOf = (cost) => (cost >= BLUNDER_POINTS ? "blunder" : "slip");

export function costMark({ cost }) {
  const attributes = {
    "data-severity": severityOf(cost),
    role: "img",
    "aria-label": "mistake",
  };
  return el("span.cost-mark", attributes, severityOf(cost) === "blunder" ? "??" : "?");
}

export function reviewSection(replay, signal) {
  if (replay.hand.points === null) return null;
  const body = el("div.stack");
  /** What to show, by the seat reviewed, or by null for all four. */
  const contents = new Map();
  let turningSeq = null;
  const list = costlyList(replay, () => turningSeq);

  async function load(seat) {
    const working = "Weighing every move. A server’s first review can take a minute.";
    contents.set(seat, el("p.quiet.working", working));
    show();
    try {
      const review = await replay.game.review(replay.hand.hand_number, seat);
      if (seat === null) turningSeq = review.decisions[review.turning_point?.decision]?.seq;
      const others = replay.decisions.filter((move) => seat !== null && move.seat !== seat);
      contents.set(seat, list);
      replay.update({ decisions: [...others, ...review.decisions].sort((a, b) => a.seq - b.seq) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const reason = error.isTemporary
        ? "The server is too busy to review this hand now."
        : error.message;
      const retry = button("Try again", () => load(seat));
      contents.set(seat, el("div.stack", el("p.quiet", reason), retry));
      show();
    }
  }

  function show() {
    // The review of all four seats serves for each of them.
    const content = contents.get(null) === list ? list : contents.get(replay.eyes);
    if (!content) load(replay.eyes);
    else if (content !== body.firstChild) fill(body, content);
  }

  const seekNext = () => {
    const moves = replay.mistakes;
    const next = moves.find(({ index }) => index > replay.index) ?? moves[0];
    if (next) replay.seek(next.index);
  };
  bindKeys({ m: seekNext }, signal);
  replay.watch(show);
  return section("Review", body);
}

/** The review's word on the step shown, if it was a mistake. */
export function verdict(replay) {
  const element = el("div.verdict", { role: "status", tabindex: -1 });
  let shown = null;
  replay.watch(() => {
    const move = replay.costlyMoves.find(({ index }) => index === replay.index);
    if (move?.seq !== shown) fill(element, move && explanation(replay, move));
    shown = move?.seq;
    setAttributes(element, { "data-chosen": Boolean(move) && replay.wasChosen });
  });
  return element;
}

function explanation(replay, move) {
  const retry = () => playOn(replay, move.version, move.seat, "hand");
  const guide = el("a", { href: guideLink(move.theme) }, "More in the guide");
  return [
    costMark(move),
    el(
      "p",
      // The review says "you" to whoever moved.
      move.seat !== replay.latest.you?.seat && `To ${who(replay.latest, move.seat)}: `,
      el("strong", move.mistake),
      ` It cost about ${move.cost.toFixed(1)} points. `,
      el("span.better", "Better: ", el("span.tags", move.best.map(cardTag))),
      el("small", move.reason),
    ),
    el(
      "div.verdict-actions",
      guide,
      canFork(replay.latest) && forMembers(button("Try it again", retry)),
    ),
  ];
}

function costlyList(replay, turningSeq) {
  const list = el("div.costly-moves");
  let rows = [];
  let listed;
  replay.watch(() => {
    const { costlyMoves: moves, hidesFuture } = replay;
    const turning = hidesFuture ? null : turningSeq();
    const listing = `${moves.map(({ seq }) => seq)} ${turning} ${hidesFuture}`;
    if (listing !== listed) {
      listed = listing;
      rows = moves.map((move) => [move.index, costlyRow(replay, move, move.seq === turning)]);
      const none = el("p", hidesFuture ? "No mistakes so far." : "No mistakes here.");
      fill(list, rows.length > 0 ? rows.map(([, row]) => row) : none);
    }
    for (const [index, row] of rows)
      setAttributes(row, { "aria-current": index === replay.index && "step" });
  });
  const note = "Expected points lost, judged only on what each player could see.";
  return el("div.stack", list, el("p.quiet", note));
}

function costlyRow(replay, move, isTurningPoint) {
  const when = [titleOf(replay.steps[move.index]), isTurningPoint && " · the turning point"];
  return el(
    "button.costly-move",
    { onclick: () => showOnBoard(replay, move.index) },
    costMark(move),
    el("span.costly-who", el("span", who(replay.latest, move.seat)), el("small", when)),
    el("span.tags", move.chosen.map(cardTag)),
    el("strong", `+${move.cost.toFixed(1)}`),
  );
}
