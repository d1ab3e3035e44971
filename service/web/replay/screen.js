// A past hand, move by move. The address always names the step on the screen.

import { el, fill } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { go, homeLink, replayLink, rewriteLink, tableLink } from "../lib/routes.js";
import { button, checkbox, field, iconButton, linkButton, select } from "../ui/controls.js";
import { deadEnd } from "../ui/dead-end.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { openGame } from "../ui/open-game.js";
import { joinRematch, watchForRematch } from "../ui/rematch.js";
import { openScoreSheet } from "../ui/score-sheet.js";
import { openSettings } from "../ui/settings-dialog.js";
import { topBar } from "../ui/top-bar.js";
import { showIfDamaged } from "./audit.js";
import { replayBoard } from "./board.js";
import { totalsSection } from "./chart.js";
import { passesSection, tricksSection } from "./moves.js";
import { recordSection } from "./record.js";
import { Replay } from "./replay.js";
import { reviewSection } from "./review.js";
import { transport } from "./transport.js";

// Browsers refuse more than a few changes of address a second, and scrubbing makes more.
const ADDRESS_DELAY_MS = 300;

export function replayScreen(root, route, signal) {
  return showReplay(root, route, signal).catch(showIfDamaged(root, route.id, signal));
}

async function showReplay(root, route, signal) {
  const { game, view: latest } = await openGame(route.id, signal);
  const handsOver = latest.end_reason ? latest.hand_number : latest.scores.length;
  if (route.hand < 1 || route.hand > handsOver) {
    const table = linkButton("Go to the table", tableLink(game.id), "primary");
    root.replaceChildren(
      deadEnd("No replay of that hand", "A hand can be replayed once it is over.", table),
    );
    return;
  }

  const hand = await game.hand(route.hand);
  const replay = await Replay.open({ game, latest, hand, eyes: route.seat }, signal);
  replay.seek(route.move);
  const rematch = el("div.rematch-bar", { role: "status" });
  document.title = `Hand ${hand.hand_number} replay · Hearts`;
  root.replaceChildren(
    el(
      "section.replay",
      replayBar(replay, handsOver, signal),
      el("div.stage", rematch, replayBoard(replay), transport(replay, signal)),
      el(
        "div.analysis",
        hindsightChoice(replay),
        reviewSection(replay, signal),
        passesSection(replay),
        tricksSection(replay),
        totalsSection(replay),
        recordSection(replay),
      ),
    ),
  );
  keepAddress(replay, signal);
  offerRematch(rematch, game, latest);
}

/** A spectator is told of a rematch that there is, but only a player waits for one. */
async function offerRematch(bar, game, latest) {
  const { rematch_id: id } = latest.you ? await watchForRematch(game, latest) : latest;
  if (!id) return;
  const way = latest.you
    ? button("Join the rematch", () => joinRematch(game), { kind: "primary" })
    : linkButton("Watch the rematch", tableLink(id));
  fill(bar, el("span", "A rematch has been set up."), way);
}

function hindsightChoice(replay) {
  const onchange = ({ target }) => replay.update({ hasHindsight: target.checked });
  const help = "Later cards, mistakes and totals, which this seat did not know yet.";
  const choice = field("Show what came later", checkbox(false, { onchange }), help);
  const element = el("div.analysis-section", choice);
  replay.watch(() => (element.hidden = replay.eyes === null));
  return element;
}

function replayBar(replay, handsOver, signal) {
  const { game, latest, hand } = replay;
  const openHand = (number) => {
    if (number >= 1 && number <= handsOver) go(replayLink(game.id, number, { seat: replay.eyes }));
  };
  const showScores = () => openScoreSheet(game, replay.known, replay.eyes);
  const showRules = () =>
    openHowToPlay(latest.rules, {
      isTournament: latest.tournament_id !== null,
      fixedHands: latest.fixed_hands,
    });
  const keys = {
    "[": () => openHand(hand.hand_number - 1),
    "]": () => openHand(hand.hand_number + 1),
    "?": showRules,
    s: showScores,
  };
  bindKeys(keys, signal);

  const hands = Array.from({ length: handsOver }, (_, at) => [
    at + 1,
    `Hand ${at + 1} of ${handsOver}`,
  ]);
  const onchange = ({ target }) => openHand(Number(target.value));
  return topBar({
    back:
      latest.you || !latest.end_reason
        ? { link: tableLink(game.id), label: "Back to the table" }
        : { link: homeLink(), label: "Home" },
    heading: [
      el("h1", "Replay"),
      select(hands, hand.hand_number, { "aria-label": "Hand", onchange }),
    ],
    tools: [
      iconButton("sheet", "Score sheet", showScores),
      iconButton("book", "How to play", showRules),
      iconButton("sliders", "Settings", openSettings),
    ],
  });
}

function keepAddress(replay, signal) {
  let timer = null;
  replay.watch(() => {
    timer ??= setTimeout(() => {
      timer = null;
      if (!signal.aborted) rewriteLink(replay.link);
    }, ADDRESS_DELAY_MS);
  });
}
