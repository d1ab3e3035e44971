// A past hand, move by move. The address always names the step on the screen.

import { Feed } from "../api/feed.js";
import { el, fill } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { go, homeLink, reopenScreen, replayLink, rewriteLink, tableLink } from "../lib/routes.js";
import { button, checkbox, field, iconButton, linkButton } from "../ui/controls.js";
import { deadEnd } from "../ui/dead-end.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { redraw } from "../ui/lists.js";
import { openGame, reopenIfCutOff } from "../ui/open-game.js";
import { joinRematch } from "../ui/rematch.js";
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
  const handsOver = handsOverIn(latest);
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
  const bar = replayBar(replay, handsOver, signal);
  document.title = `Hand ${hand.hand_number} replay · Hearts`;
  root.replaceChildren(
    el(
      "section.replay",
      bar.element,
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
  const feed = new Feed(game, latest);
  const show = (view) => {
    // The address names the step, so the same one is shown under the new names.
    if (namesIn(view) !== namesIn(latest)) return reopenScreen();
    bar.showHands(handsOverIn(view));
    return offerRematch(rematch, game, view);
  };
  const showChanges = async () => {
    await show(latest);
    for await (const { view } of feed) await show(view);
  };
  await Promise.all([feed.follow(), showChanges()]).catch(reopenIfCutOff);
}

const handsOverIn = (view) => (view.end_reason ? view.hand_number : view.scores.length);
const namesIn = ({ seats }) => JSON.stringify(seats.map(({ name }) => name));

async function offerRematch(bar, game, { rematch_id: id, you }) {
  const isOffered = id && (!you || (await game.mayRematch()));
  const way = you
    ? button("Join the rematch", () => joinRematch(game), { kind: "primary" })
    : linkButton("Watch the rematch", tableLink(id));
  redraw(bar, isOffered && [el("span", "A rematch has been set up."), way]);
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
  let last = 0;
  const openHand = (number) => {
    if (number >= 1 && number <= last) go(replayLink(game.id, number, { seat: replay.eyes }));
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

  const onchange = ({ target }) => openHand(Number(target.value));
  const choice = el("select", { "aria-label": "Hand", onchange });
  const showHands = (count) => {
    if (count === last) return;
    last = count;
    const option = (_, at) => el("option", { value: at + 1 }, `Hand ${at + 1} of ${count}`);
    fill(choice, Array.from({ length: count }, option));
    choice.value = hand.hand_number;
  };
  showHands(handsOver);
  const element = topBar({
    back:
      latest.you || !latest.end_reason
        ? { link: tableLink(game.id), label: "Back to the table" }
        : { link: homeLink(), label: "Home" },
    heading: [el("h1", "Replay"), choice],
    tools: [
      iconButton("sheet", "Score sheet", showScores),
      iconButton("book", "How to play", showRules),
      iconButton("sliders", "Settings", openSettings),
    ],
  });
  return { element, showHands };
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
