// The routes that this front end uses, one function each.

import { patiently, request } from "./http.js";

const WAIT_SECONDS = 25;
const REVIEW_TIMEOUT_MS = 300_000;

export const ruleBook = (signal) => request("GET", "rules", { signal });
export const botLevels = (signal) => request("GET", "bots", { signal });
export const createGame = (body, signal) => request("POST", "games", { body, signal });
export const importRecord = (file) => request("POST", "imports", { body: file });

export async function publicGames(phase, limit, signal) {
  const page = await request("GET", "games", { query: { phase, limit }, signal });
  return page.games;
}

/**
 * One game, as the holder of `tokens` (seat, host, guest and player, each optional) may use it.
 * A player token is the seat and host token of each game that its player sits in or made.
 */
export class GameClient {
  #signal;
  #isOutsider = false;
  #hands = new Map();

  constructor(id, tokens, signal) {
    this.id = id;
    this.tokens = tokens;
    this.#signal = signal;
  }

  async view() {
    try {
      return await this.#read("");
    } catch (error) {
      // A private game is hidden from a player who is not in it, but not from its guests.
      const { seat, player, guest, host } = this.tokens;
      const hasOtherKey = !seat && player && (guest ?? host) && !this.#isOutsider;
      if (error.code !== "not_found" || !hasOtherKey) throw error;
      this.#isOutsider = true;
      return this.#read("");
    }
  }

  viewAt(version) {
    return this.#read("", { at: version });
  }

  /** On a finished game, this returns once there is a rematch. */
  waitForChange(version) {
    return this.#read("", { after: version, wait: WAIT_SECONDS });
  }

  async waitForEvents(after) {
    const page = await this.#read("/events", { after, wait: WAIT_SECONDS });
    return page.events;
  }

  pass(cards, version) {
    return this.#send("POST", "/passes", { body: { cards, expected_version: version } });
  }

  play(card, version) {
    return this.#send("POST", "/plays", { body: { card, expected_version: version } });
  }

  moveBot(version) {
    return this.#send("POST", "/bot-moves", { body: { expected_version: version } });
  }

  hint() {
    return this.#send("GET", "/hint");
  }

  join(name) {
    const { player, guest } = this.tokens;
    if (!player) return this.#send("POST", "/join", { body: { name } });
    const body = { name, invitation: guest ?? undefined };
    return this.#send("POST", "/join", { body, token: player });
  }

  changeSeat(seat, changes) {
    return this.#send("PATCH", `/seats/${seat}`, { body: changes });
  }

  seatBotAsHost(seat, level) {
    const body = { kind: "bot", level };
    return this.#send("PATCH", `/seats/${seat}`, { body, token: this.#hostToken });
  }

  abandon() {
    return this.#send("POST", "/abandon", { token: this.#hostToken });
  }

  rematch() {
    return this.#send("POST", "/rematch");
  }

  /** A past hand never changes, so it is read once. */
  async hand(number) {
    if (!this.#hands.has(number)) this.#hands.set(number, await this.#read(`/hands/${number}`));
    return this.#hands.get(number);
  }

  review(number) {
    return this.#send("GET", `/hands/${number}/review`, { timeoutMs: REVIEW_TIMEOUT_MS });
  }

  record(format) {
    return this.#send("GET", "/record", { query: { format } });
  }

  audit() {
    return this.#send("GET", "/audit");
  }

  fork(at, seats) {
    return this.#send("POST", "/forks", { body: { at, seats } });
  }

  get #hostToken() {
    return this.tokens.host ?? this.tokens.player;
  }

  #read(path, query) {
    return patiently(() => this.#send("GET", path, { query }), this.#signal);
  }

  #send(method, path, options) {
    const { seat, player, guest, host } = this.tokens;
    const token = seat ?? (this.#isOutsider ? null : player) ?? guest ?? host;
    return request(method, `games/${this.id}${path}`, { token, signal: this.#signal, ...options });
  }
}
