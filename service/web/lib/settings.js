// The player's preferences in this browser.

import { load, save } from "./storage.js";

/** What each speed multiplies pauses and animations by. */
export const SPEEDS = { relaxed: 1.6, normal: 1, fast: 0.5, instant: 0 };

const DEFAULTS = {
  name: "",
  speed: "normal",
  fourColours: false,
  letterKeys: true,
  // For new games. Null and an empty set leave the choice to the server.
  level: null,
  rules: {},
  noAssistance: false,
};

export const settings = { ...DEFAULTS, ...load("settings", {}) };

export function changeSettings(changes) {
  // Another tab may have changed other settings since this one read them.
  save("settings", Object.assign(settings, load("settings", {}), changes));
  applySettings();
}

export function applySettings() {
  document.documentElement.classList.toggle("four-colours", settings.fourColours);
  document.documentElement.style.setProperty("--pace", SPEEDS[settings.speed]);
}
