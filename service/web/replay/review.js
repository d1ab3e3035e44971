// The review: which moves cost points, and what was better.

import { ApiError } from "../api/http.js";
import { cardTag } from "../cards/card.js";
import { el, fill, setAttributes } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { who } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { playOn } from "./fork.js";
import { section, showOnBoard } from "./section.js";
import { titleOf } from "./steps.js";

const BLUNDER_POINTS = 4;

export const severityOf = (cost) => (cost >= BLUNDER_POINTS ? "blunder" : "slip");

export function costMark({ cost }) {
  const attributes = {
    "data-severity": severityOf(cost),
    role: "img",
    "aria-label": "costly move",
  };
  return el("span.cost-mark", attributes, severityOf(cost) === "blunder" ? "??" : "?");
}

export function reviewSection(replay, signal) {
  if (replay.hand.points === null) return null;
  const body = el("div.stack");

  async function load() {
    fill(
      body,
      el("p.quiet.working", "Weighing every move. A server’s first review can take a minute."),
    );
    try {
      const { decisions, turning_point: turn } = await replay.game.review(replay.hand.hand_number);
      replay.update({ decisions });
      fill(body, costlyList(replay, decisions[turn?.decision]?.seq));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const reason = error.isTemporary
        ? "The server is too busy to review this hand now."
        : error.message;
      fill(body, el("p.quiet", reason), button("Try again", load));
    }
  }

  const seekNext = () => {
    const moves = replay.costlyMoves;
    const next = moves.find(({ index }) => index > replay.index) ?? moves[0];
    if (next) replay.seek(next.index);
  };
  bindKeys({ m: seekNext }, signal);
  load();
  return section("Review", body);
}

/** The review's word on the step shown, if it was a costly move. */
export function verdict(replay) {
  const element = el("div.verdict", { role: "status" });
  let shown = null;
  replay.watch(() => {
    const move = replay.costlyMoves.find(({ index }) => index === replay.index);
    if (move?.seq !== shown) fill(element, move && explanation(replay, move));
    shown = move?.seq;
  });
  return element;
}

function explanation(replay, move) {
  const retry = () => playOn(replay, move.seq - 1, move.seat);
  return [
    costMark(move),
    el(
      "p",
      el("strong", `This cost about ${move.cost.toFixed(1)} points. Better: `),
      el("span.tags", move.best.map(cardTag)),
      el("small", move.reason),
    ),
    button("Try it again", retry),
  ];
}

function costlyList(replay, turningSeq) {
  const list = el("div.costly-moves");
  let rows = [];
  let listedFor;
  replay.watch(() => {
    if (listedFor !== replay.eyes) {
      listedFor = replay.eyes;
      rows = replay.costlyMoves.map((move) => [
        move.index,
        costlyRow(replay, move, move.seq === turningSeq),
      ]);
      fill(list, rows.length > 0 ? rows.map(([, row]) => row) : el("p", "No costly moves here."));
    }
    for (const [index, row] of rows)
      setAttributes(row, { "aria-current": index === replay.index && "step" });
  });
  return [list, el("p.quiet", "Expected points lost, judged only on what each player could see.")];
}

function costlyRow(replay, move, isTurningPoint) {
  const when = [titleOf(replay.steps[move.index]), isTurningPoint && " · the turning point"];
  return el(
    "button.costly-move",
    { onclick: () => showOnBoard(replay, move.index) },
    costMark(move),
    el("span.costly-who", who(replay.latest, move.seat), el("small", when)),
    el("span.tags", move.chosen.map(cardTag)),
    el("strong", `+${move.cost.toFixed(1)}`),
  );
}
