// The panel at the end of a game. What becomes known later is filled in, so the focus stays put.

import { myInvitations, readProfile } from "../api/people.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { isUsingKeyboard } from "../lib/keys.js";
import { currentPlayer, playerToken } from "../lib/player.js";
import {
  homeLink,
  leaderboardLink,
  quickMatchLink,
  replayLink,
  tableLink,
  tournamentLink,
} from "../lib/routes.js";
import { number, outcome, signed } from "../lib/words.js";
import { invitationWords } from "../people/invitations.js";
import { retryExample } from "../replay/fork.js";
import { button, linkButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { redraw } from "../ui/lists.js";
import { joinRematch } from "../ui/rematch.js";
import { ending } from "./puzzle.js";
import { moonShot, panel, standings } from "./results.js";

export class GameResult {
  #game;
  #puzzle;
  #signal;
  #view = null;
  #element = null;
  #standings = el("div");
  #invitation = el("div.invitation", { role: "status" });
  #rating = el("p.rating-line", { role: "status" });
  #news = el("p.quiet.rematch-line", { role: "status" });
  #rematch = button("Rematch", () => joinRematch(this.#game));
  #watch = linkButton("Watch the rematch", homeLink(), "primary");

  constructor(game, puzzle, signal) {
    this.#game = game;
    this.#signal = signal;
    this.#puzzle = puzzle;
  }

  /** `scored` is the last hand that was scored, if it is known. */
  show(view, scored) {
    const { you, rematch_id: rematch } = view;
    this.#view = view;
    const isPuzzle = this.#puzzle && you && view.phase === "finished";
    this.#element ??= isPuzzle ? puzzleResult(view, this.#puzzle) : this.#draw(view, scored);
    if (isPuzzle) return this.#element;
    const isFinished = view.phase === "finished";
    const winners = isFinished && !view.tournament_id ? view.winners : [];
    const points = isFinished ? view.scores.at(-1) : null;
    redraw(this.#element.querySelector("h2"), outcome(view));
    redraw(this.#standings, view.hand_number > 0 && standings(view, points, winners));
    this.#watch.hidden = Boolean(you) || !rematch;
    if (rematch) this.#watch.href = tableLink(rematch);
    if (you) this.#showRating(view);
    this.#offerRematch(view);
    return this.#element;
  }

  /** Other games may have ended since the match, so the rating is read, and not added up. */
  async #showRating(view) {
    const { rating, rating_change: change, public_id: id } = view.seats[view.you.seat];
    if (view.voided) return redraw(this.#rating, "This game was voided, and counts for nothing.");
    if (rating === null) return;
    if (change === null) return redraw(this.#rating, el("small", "Working out your rating…"));
    const { ratings } = await readProfile(id, this.#signal);
    const now = ratings.find(({ pool }) => pool === view.pool);
    if (view === this.#view) redraw(this.#rating, now && ratingWords(now.rating, change));
  }

  async #offerRematch(view) {
    const { you, rematch_id: rematch } = view;
    const isOffered = you && (rematch || isRematchOfUse(view)) && (await this.#game.mayRematch());
    if (view !== this.#view) return;
    this.#news.textContent = rematch && (isOffered || !you) ? "A rematch has been set up." : "";
    this.#rematch.textContent = rematch ? "Join the rematch" : "Rematch";
    this.#rematch.hidden = !isOffered;
    // The panel took the focus while its first button was still hidden.
    const isUntouched = document.activeElement === this.#element && isUsingKeyboard();
    if (isOffered && isUntouched) this.#rematch.focus();
  }

  /** Those who have just played together are the likeliest to invite each other. */
  async #showInvitation() {
    if (!(await currentPlayer(this.#signal))) return;
    const [newest] = (await myInvitations(playerToken(), this.#signal)).invitations;
    const way = newest && el("span", invitationWords(newest));
    redraw(this.#invitation, way && linkButton(way, tableLink(newest.game_id), "primary"));
  }

  /** What the game's stream does not tell. */
  #keepFresh(view) {
    const hasCompany = view.seats.filter(({ public_id: id }) => id).length > 1;
    if (hasCompany) this.#showInvitation();
    const refresh = () =>
      Promise.all([hasCompany && this.#showInvitation(), this.#showRating(this.#view)]);
    keepFresh(refresh, this.#signal);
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
    this.#rematch.hidden = true;
    if (view.you) this.#keepFresh(view);
    return panel({
      emblem: hasWinners && "crown",
      title: outcome(view),
      content: [
        endedOnMoon && el("p.moon-line", icon("moon"), `${moonShot(view, scored)}.`),
        this.#standings,
        tournament && el("p.quiet", "Each hand is compared with the other tables."),
        this.#rating,
        this.#news,
        this.#invitation,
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
function isRematchOfUse({ pool, tournament_id: tournament, seats }) {
  const people = seats.filter(({ claimed_by: claimed }) => claimed !== null);
  return !tournament && (!pool || people.length > 1);
}

function ratingWords(rating, change) {
  return [
    "Your rating is now ",
    el("strong", number(rating)),
    " ",
    el("span.rating-change", { "data-lost": change < 0 }, `(${signed(Math.round(change))})`),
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
