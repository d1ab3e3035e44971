// The panel beside a table: who is there, what they said, and saying something.

import { serverNow } from "../api/http.js";
import { listPhrases } from "../api/people.js";
import { el, fill, setAttributes } from "../lib/dom.js";
import { placeOf } from "../lib/seats.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { nameOf } from "../lib/words.js";
import { isMyMove } from "../table/prompts.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/feedback.js";
import { keptForm } from "../ui/kept-form.js";
import { redraw } from "../ui/lists.js";
import { Company } from "./company.js";

const MOST_SHOWN = 200;
const LONGEST_MESSAGE = 500;
const NEWS_FOR_MS = 10_000;
const END_OF_LOG_PX = 40;
const PLACE_WORDS = { west: "left", north: "across", east: "right" };

export class Chat {
  #game;
  #signal;
  #onNews;
  #view;
  #messages = new Map();
  #lastRead;
  #isDrawDue = false;
  #company = new Company(() => this.#draw());
  #log = el("ol.messages");
  #phrases = el("div.phrases", { role: "group", "aria-label": "Phrases" });
  #turn = el("mark", { hidden: true }, "Your turn");

  /** `onNews(message)` is called for each new one of another player's that is not muted. */
  constructor(game, view, onNews, signal) {
    [this.#game, this.#view, this.#onNews, this.#signal] = [game, view, onNews, signal];
    this.#lastRead = loadForTab(`read.${view.id}`, 0);
    const hasChat = view.chat !== "off";
    const title = hasChat ? "Chat" : "People";
    this.button = iconButton(hasChat ? "chat" : "people", title, () => this.toggle());
    this.button.classList.add("chat-button");
    this.#phrases.addEventListener("focusin", ({ target }) =>
      target.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );
    this.element = el(
      "aside.chat",
      { "aria-label": title, tabindex: -1, hidden: true, onkeydown: (key) => this.#onKey(key) },
      el(
        "div.chat-head",
        el("h2", title),
        this.#turn,
        iconButton("close", `Close ${title.toLowerCase()}`, () => this.toggle()),
      ),
      this.#company.element,
      hasChat && [
        el("div.chat-log", { role: "group", "aria-label": "Messages", tabindex: 0 }, this.#log),
        this.#phrases,
        view.chat === "text" && this.#form(),
      ],
    );
    addEventListener("blocked", ({ detail }) => this.#forget(detail), { signal });
    // Where the panel covers the table, it must not hide what has the focus.
    const giveWay = ({ target }) => {
      const isAtTable = target.closest(".room") && !this.element.contains(target);
      if (isAtTable && overlap(target, this.element)) this.#setOpen(false);
    };
    addEventListener("focusin", giveWay, { signal });
  }

  show(view, connected) {
    this.#view = view;
    for (const message of this.#messages.values()) {
      if (view.seats[message.seat]?.kind === "open" && isBefore(message, view)) {
        message.has_left = true;
      }
    }
    this.#company.show(view, connected);
    this.#turn.hidden = !isMyMove(view);
    this.button.hidden = this.#company.isEmpty && this.#messages.size === 0;
    this.#draw();
  }

  /** Each connection brings every message again. */
  add(message) {
    const isNews = !this.#messages.has(message.id) && !message.has_left;
    this.#messages.set(message.id, message);
    const isRecent = serverNow() - Date.parse(message.at) < NEWS_FOR_MS;
    if (isNews && isRecent && this.#isFromOthers(message) && !this.#company.isMuted(message)) {
      announce(`${this.#writer(message).textContent} says: ${message.text}`);
      this.#onNews(message);
    }
    this.#drawSoon();
  }

  remove(id) {
    if (this.#messages.delete(id)) this.#drawSoon();
  }

  async toggle() {
    if (this.button.hidden) return;
    this.#setOpen(this.element.hidden);
    if (this.element.hidden) return this.button.focus();
    this.element.focus();
    if (this.#view.chat === "off" || this.#phrases.firstChild) return;
    const { phrases } = await listPhrases(this.#signal);
    const offer = ({ code, text }) => button(text, () => this.#say({ phrase: code }));
    fill(this.#phrases, phrases.map(offer));
    this.#scrollToEnd();
  }

  #setOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.#draw();
    this.#scrollToEnd();
  }

  /** The table's own keys must not play a card from in here. */
  #onKey(event) {
    event.stopPropagation();
    if (event.key === "Escape") this.toggle();
  }

  #form() {
    const limits = { maxlength: LONGEST_MESSAGE, autocomplete: "off", dir: "auto" };
    const words = { "aria-label": "Message", placeholder: "Message" };
    const input = el("input", { name: "text", ...words, ...limits });
    return keptForm(`chat ${this.#view.id}`, input, "Send", async ({ text }) => {
      if (!text.trim()) return;
      await this.#say({ text }).catch((error) => {
        throw Object.assign(error, { message: error.errors?.[0]?.detail ?? error.message });
      });
      // More may have been typed while it was on its way.
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    });
  }

  async #say(words) {
    this.add(await this.#game.say(words));
    this.#scrollToEnd();
  }

  #forget(publicId) {
    for (const { id, public_id: writer } of this.#messages.values()) {
      if (writer === publicId) this.remove(id);
    }
  }

  #isFromOthers(message) {
    return message.seat !== this.#view.you.seat || message.has_left;
  }

  /** With where they sit, since anybody may take any name. */
  #writer(message) {
    const { seat, has_left: hasLeft } = message;
    if (seat === null) return el("em", "The host");
    if (hasLeft) return el("em", "A player who left");
    if (!this.#isFromOthers(message)) return el("em", "You");
    const place = PLACE_WORDS[placeOf(seat, this.#view.you.seat)];
    return el("span", el("bdi", nameOf(this.#view, seat)), el("small", ` (${place})`));
  }

  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => {
      this.#isDrawDue = false;
      this.#draw();
    });
  }

  #draw() {
    const heard = [...this.#messages.values()].filter((each) => !this.#company.isMuted(each));
    heard.sort((a, b) => a.id - b.id);
    if (!this.element.hidden) this.#drawLog(heard.slice(-MOST_SHOWN));
    const unread = heard.filter((each) => each.id > this.#lastRead && this.#isFromOthers(each));
    setAttributes(this.button, {
      "data-unread": unread.length > 0 && Math.min(unread.length, 99),
      "aria-expanded": `${!this.element.hidden}`,
      "aria-description": unread.length > 0 && `${unread.length} unread`,
    });
  }

  #drawLog(messages) {
    const { scrollHeight, scrollTop, clientHeight } = this.#log.parentElement ?? {};
    const line = (message) =>
      el(
        "li",
        { "data-seat": message.seat, "data-mine": !this.#isFromOthers(message) },
        el("span.writer", this.#writer(message)),
        el("p", { dir: "auto" }, message.text),
      );
    redraw(this.#log, messages.map(line));
    if (scrollHeight - scrollTop - clientHeight < END_OF_LOG_PX) this.#scrollToEnd();
    this.#lastRead = Math.max(this.#lastRead, messages.at(-1)?.id ?? 0);
    saveForTab(`read.${this.#view.id}`, this.#lastRead);
  }

  #scrollToEnd() {
    this.#log.parentElement?.scrollTo(0, this.#log.scrollHeight);
  }
}

/** The screen trails the server, so a message can come before its writer is seen to sit. */
const isBefore = (message, view) => message.at <= view.updated_at;

function overlap(...elements) {
  const [a, b] = elements.map((each) => each.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
