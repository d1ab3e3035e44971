// Under the embedded board: what just happened, and the ways to step through the hand.

import { SERVER } from "../api/connection.js";
import { el, fill } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { describe, titleOf } from "../replay/steps.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

export function controls(replay, signal) {
  const keys = {
    Home: () => replay.seek(0),
    ArrowLeft: () => replay.stepBy(-1),
    " ": () => replay.togglePlaying(),
    ArrowRight: () => replay.stepBy(1),
    End: () => replay.seek(replay.lastIndex),
  };
  bindKeys(keys, signal);

  const caption = el("p.caption", { role: "status" });
  const oninput = ({ target }) => replay.seek(target.valueAsNumber);
  const slider = el("input", {
    type: "range",
    max: replay.lastIndex,
    "aria-label": "Move",
    oninput,
  });
  const autoplay = iconButton("play", "Autoplay", keys[" "]);
  autoplay.classList.add("autoplay");
  const label = "Open the full replay";
  const link = el("a.icon-button", { target: "_blank", title: label, "aria-label": label });
  fill(link, icon("link"));

  replay.watch(() => {
    const { step, index, lastIndex, isPlaying } = replay;
    fill(caption, el("strong", titleOf(step)), ` ${describe(step, replay)}`);
    slider.value = index;
    slider.style.setProperty("--progress", index / lastIndex);
    slider.setAttribute("aria-valuetext", `${index} of ${lastIndex}, ${titleOf(step)}`);
    link.href = new URL(replay.link, SERVER);
    // Swapping the icon under a pressed pointer would lose the click.
    if (autoplay.ariaPressed === `${isPlaying}`) return;
    autoplay.ariaPressed = isPlaying;
    fill(autoplay, icon(isPlaying ? "pause" : "play"));
  });

  return el(
    "div.transport",
    caption,
    el("div.scrubber", slider),
    el(
      "div.transport-buttons",
      iconButton("first", "To the deal", keys.Home),
      iconButton("back", "Previous move", keys.ArrowLeft),
      autoplay,
      iconButton("next", "Next move", keys.ArrowRight),
      iconButton("last", "To the score", keys.End),
      link,
    ),
  );
}
