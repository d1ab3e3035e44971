// The time left before a bot moves for whoever is awaited.

import { serverNow } from "../api/http.js";
import { el, fill, setAttributes } from "../lib/dom.js";
import { icon } from "../ui/icons.js";

const URGENT_SECONDS = 10;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

export class Countdown {
  element = el("span.countdown", { role: "timer", "aria-label": "Time left", hidden: true });
  #deadline = null;

  constructor(signal) {
    const timer = setInterval(() => this.#tick(), 500);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  show(deadline) {
    this.#deadline = deadline;
    this.element.hidden = deadline === null;
    this.#tick();
  }

  #tick() {
    if (this.#deadline === null) return;
    const left = Math.max(0, Math.ceil((Date.parse(this.#deadline) - serverNow()) / 1000));
    setAttributes(this.element, { "data-urgent": left <= URGENT_SECONDS });
    fill(this.element, icon("clock"), asClock(left));
  }
}

function asClock(seconds) {
  if (seconds >= 2 * DAY) return `${Math.floor(seconds / DAY)} days`;
  if (seconds >= HOUR)
    return `${Math.floor(seconds / HOUR)} h ${Math.floor((seconds % HOUR) / MINUTE)} min`;
  return `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}
