// Under the board: what just happened, the controls, and what can be done from here.

import { el, fill, setAttributes } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { SEATS } from "../lib/seats.js";
import { whom } from "../lib/words.js";
import { button, forMembers, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { shareBox } from "../ui/share.js";
import { canFork, canPlayOn, playOn, seatToPlayOn } from "./fork.js";
import { severityOf, verdict } from "./review.js";
import { describe, titleOf } from "./steps.js";

export function transport(replay, signal) {
  const actions = {
    Home: () => replay.seek(0),
    ArrowLeft: () => replay.stepBy(-1),
    " ": () => replay.togglePlaying(),
    ArrowRight: () => replay.stepBy(1),
    End: () => replay.seek(replay.lastIndex),
    v: () => replay.update({ eyes: replay.eyes === 3 ? null : (replay.eyes ?? -1) + 1 }),
  };
  bindKeys(actions, signal);
  return el(
    "div.transport",
    caption(replay),
    scrubber(replay),
    el(
      "div.transport-buttons",
      iconButton("first", "To the deal", actions.Home),
      iconButton("back", "Previous move", actions.ArrowLeft),
      autoplayButton(replay),
      iconButton("next", "Next move", actions.ArrowRight),
      iconButton("last", "To the score", actions.End),
    ),
    verdict(replay),
    el(
      "div.transport-options",
      eyesChoice(replay),
      button("Share", () => share(replay), { iconName: "link" }),
      canFork(replay.latest) && playOnButton(replay),
    ),
  );
}

function caption(replay) {
  const element = el("p.caption", { role: "status" });
  replay.watch(() => {
    const [title, story] = [titleOf(replay.step), describe(replay.step, replay)];
    if (element.textContent !== `${title} ${story}`)
      fill(element, el("strong", title), ` ${story}`);
  });
  return element;
}

function scrubber(replay) {
  const oninput = ({ target }) => replay.seek(target.valueAsNumber);
  const slider = el("input", {
    type: "range",
    max: replay.lastIndex,
    "aria-label": "Move",
    oninput,
  });
  const marks = el("div.scrubber-marks", { "aria-hidden": "true" });
  const mark = ({ index, cost }) => {
    const element = el("span", { "data-severity": severityOf(cost) });
    element.style.left = `${(100 * index) / replay.lastIndex}%`;
    return element;
  };
  replay.watch(() => {
    slider.value = replay.index;
    slider.style.setProperty("--progress", replay.index / replay.lastIndex);
    slider.setAttribute(
      "aria-valuetext",
      `${replay.index} of ${replay.lastIndex}, ${titleOf(replay.step)}`,
    );
    fill(marks, replay.costlyMoves.map(mark));
  });
  return el("div.scrubber", marks, slider);
}

function autoplayButton(replay) {
  const element = iconButton("play", "Autoplay", () => replay.togglePlaying());
  element.classList.add("autoplay");
  replay.watch(() => {
    // Swapping the icon under a pressed pointer would lose the click.
    if (element.getAttribute("aria-pressed") === `${replay.isPlaying}`) return;
    element.setAttribute("aria-pressed", replay.isPlaying);
    fill(element, icon(replay.isPlaying ? "pause" : "play"));
  });
  return element;
}

function eyesChoice(replay) {
  const throughSeat = (seat) => [seat, `As seen by ${whom(replay.latest, seat)}`];
  const onchange = ({ target }) =>
    replay.update({ eyes: target.value ? Number(target.value) : null });
  const choices = [["", "All cards"], ...SEATS.map(throughSeat)];
  const element = select(choices, "", { "aria-label": "Cards shown", onchange });
  replay.watch(() => (element.value = replay.eyes ?? ""));
  return element;
}

function playOnButton(replay) {
  const start = () => playOn(replay, replay.step.version, seatToPlayOn(replay));
  const element = forMembers(button("Play on from here", start, { iconName: "fork" }));
  replay.watch(() => {
    const title = `In a new game, in the seat of ${whom(replay.latest, seatToPlayOn(replay))}`;
    setAttributes(element, { disabled: !canPlayOn(replay), title });
  });
  return element;
}

function share(replay) {
  const audience =
    replay.latest.visibility === "private"
      ? "The game is private, so only its players and guests can open it."
      : "It gives nobody a seat.";
  openDialog(
    "Share this move",
    el("p", `The link opens this hand at this move. ${audience}`),
    shareBox("Link to this move", replay.link),
  );
}
