// The panel at the end of a game. What becomes known later is filled in, so the focus stays put.

import { el, fill } from "../lib/dom.js";
import {
  homeLink,
  leaderboardLink,
  quickMatchLink,
  replayLink,
  tableLink,
  tournamentLink,
} from "../lib/routes.js";
import { number, outcome, signed } from "../lib/words.js";
import { retryExample } from "../replay/fork.js";
import { button, linkButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { joinRematch } from "../ui/rematch.js";
import { ending } from "./puzzle.js";
import { moonShot, panel, standings } from "./results.js";

export class GameResult {
  #game;
  #puzzle;
  #element = null;
  #rating = el("p.rating-line", { role: "status" });
  #news = el("p.quiet.rematch-line", { role: "status" });
  #rematch = button("Rematch", () => joinRematch(this.#game));
  #watch = linkButton("Watch the rematch", homeLink(), "primary");

  constructor(game, puzzle) {
    this.#game = game;
    this.#puzzle = puzzle;
  }

  /** `scored` is the last hand that was scored, if it is known. */
  show(view, scored) {
    const { you, rematch_id: rematch } = view;
    const isPuzzle = this.#puzzle && you && view.phase === "finished";
    this.#element ??= isPuzzle ? puzzleResult(view, this.#puzzle) : this.#draw(view, scored);
    fill(this.#rating, you && ratingWords(view.seats[you.seat]));
    this.#news.textContent = rematch ? "A rematch has been set up." : "";
    this.#rematch.textContent = rematch ? "Join the rematch" : "Rematch";
    this.#rematch.hidden = !you || !(rematch || mayAskForRematch(view));
    this.#watch.hidden = Boolean(you) || !rematch;
    if (rematch) this.#watch.href = tableLink(rematch);
    return this.#element;
  }

  #draw(view, scored) {
    const { id, pool, tournament_id: tournament, hand_number: hand } = view;
    const isFinished = view.phase === "finished";
    const hasWinners = isFinished && !tournament;
    const endedOnMoon = isFinished && scored?.hand_number === hand && scored.moon !== null;
    const main =
      (tournament && linkButton("See the standings", tournamentLink(tournament))) ||
      (pool && view.you && linkButton("Another match", quickMatchLink(pool))) ||
      this.#rematch;
    main.classList.replace("plain", "primary");
    for (const each of [main, this.#watch]) each.toggleAttribute("data-first-focus");
    const points = isFinished ? view.scores.at(-1) : null;
    return panel({
      emblem: hasWinners && "crown",
      title: outcome(view),
      content: [
        endedOnMoon && el("p.moon-line", icon("moon"), `${moonShot(view, scored)}.`),
        hand > 0 && standings(view, points, hasWinners ? view.winners : []),
        tournament && el("p.quiet", "Each hand is compared with the other tables."),
        this.#rating,
        this.#news,
      ],
      actions: [
        ...new Set([main, this.#rematch, this.#watch]),
        isRated(view) && linkButton("Leaderboard", leaderboardLink(pool)),
        hand > 0 && linkButton("Replay", replayLink(id, hand)),
        linkButton("Home", homeLink()),
      ],
    });
  }
}

const isRated = ({ pool, seats }) => pool !== null && seats[0].rating !== null;

/** After a quick match against bots alone, another match is the same and is rated. */
function mayAskForRematch({ hand_number: hand, pool, tournament_id: tournament, seats }) {
  const people = seats.filter(({ claimed_by: claimed }) => claimed !== null);
  return hand > 0 && !tournament && (!pool || people.length > 1);
}

function ratingWords({ rating, rating_change: change }) {
  if (rating === null) return null;
  if (change === null) return el("small", "Working out your rating…");
  const [before, after] = [rating, rating + change].map(Math.round);
  return [
    "Your rating is now ",
    el("strong", number(after)),
    " ",
    el("span.rating-change", { "data-lost": after < before }, `(${signed(after - before)})`),
  ];
}

function puzzleResult(view, puzzle) {
  const { forked_from: origin, hand_number: hand, you } = view;
  const [before, now] = [puzzle.points[you.seat], view.scores.at(-1)[you.seat]];
  const comparison =
    now === before
      ? "The same as when the hand was first played."
      : `That is ${Math.abs(now - before)} ${now < before ? "fewer" : "more"} than the first time.`;
  const retry = button("Try it again", () => retryExample({ ...origin, seat: you.seat }), {
    kind: "primary",
  });
  retry.toggleAttribute("data-first-focus");
  return panel({
    emblem: now < before && "crown",
    title: ending(view, puzzle),
    content: [el("p", comparison), standings(view, view.scores.at(-1))],
    actions: [
      retry,
      linkButton("Replay this try", replayLink(view.id, hand)),
      linkButton("Replay the original", replayLink(origin.game_id, hand)),
      linkButton("Home", homeLink()),
    ],
  });
}
