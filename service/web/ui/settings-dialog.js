// The player's preferences, and the list of keys.

import { el } from "../lib/dom.js";
import { faultInName, rememberName } from "../lib/player.js";
import { SPEEDS, changeSettings, settings } from "../lib/settings.js";
import { capitalised } from "../lib/words.js";
import { checkbox, field, nameField, segments } from "./controls.js";
import { openDialog } from "./dialog.js";
import { showFault } from "./kept-form.js";

const KEYS = {
  "At the table": [
    [["←", "→"], "Move between the cards you can choose"],
    [["Enter"], "Choose or play the card"],
    [["P"], "Pass the chosen cards"],
    [["H"], "Hint, and then why"],
    [["C"], "Chat"],
    [["L"], "Last trick"],
    [["S"], "Score sheet"],
    [["?"], "How to play"],
  ],
  "In a replay": [
    [["←", "→"], "One move back or on"],
    [["Home", "End"], "The deal, the score"],
    [["Space"], "Start or stop autoplay"],
    [["[", "]"], "Previous or next hand"],
    [["V"], "Change whose cards you see"],
    [["M"], "Next costly move"],
  ],
};

export function openSettings() {
  const faultIn = ({ value }) => (value || settings.name ? faultInName(value) : null);
  const oninput = ({ target }) => showFault(target, faultIn(target));
  const onchange = ({ target }) => faultIn(target) || rememberName(target.value);
  openDialog(
    "Settings",
    segments({
      legend: "Speed of play",
      name: "speed",
      choices: Object.keys(SPEEDS).map((speed) => [speed, capitalised(speed)]),
      chosen: settings.speed,
      onChoose: (speed) => changeSettings({ speed }),
    }),
    nameField(settings.name, { placeholder: "Shown to the others", oninput, onchange }),
    toggle("fourColours", "Four-colour deck", "Green clubs and blue diamonds."),
    toggle("letterKeys", "Single-key shortcuts", "The arrow keys work either way."),
    el("details.step", el("summary", "Keys"), Object.entries(KEYS).map(keyList)),
  );
}

function toggle(name, label, help) {
  const onchange = ({ target }) => changeSettings({ [name]: target.checked });
  return field(label, checkbox(settings[name], { onchange }), help);
}

function keyList([place, shortcuts]) {
  const row = ([keys, effect]) => [
    el(
      "dt",
      keys.map((key) => el("kbd", key)),
    ),
    el("dd", effect),
  ];
  return [el("h3", place), el("dl.keys", shortcuts.map(row))];
}
