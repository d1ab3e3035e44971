// The routes that this front end uses, one function each.

import { LONG_TIMEOUT_MS, patiently, request } from "./http.js";
import { followStream } from "./stream.js";

const MOVE_TIMEOUT_MS = 10_000;
const REVIEW_TIMEOUT_MS = 300_000;

export const ruleBook = (signal) => request("GET", "rules", { signal });
export const botLevels = (signal) => request("GET", "bots", { signal });
export const importRecord = (file, token) => request("POST", "imports", { body: file, token });

/**
 * One game, as the holder of `tokens` (seat, host, guest and player, each optional) may use it.
 * A player token is the seat and host token of each game that its player sits in or made.
 */
export class GameClient {
  #signal;
  #isOutsider = false;
  #tokenWithRights = null;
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

  /** See `followStream`. */
  follow(query, listeners) {
    const options = { token: this.#token, query, listeners };
    return followStream(`games/${this.id}/stream`, options, this.#signal);
  }

  /** Here and in the reply to a move, each event has the `view` just after it. */
  async events(first, last) {
    const query = { after: first - 1, limit: Math.min(last - first + 1, 100), views: true };
    const { events, next_after: read, has_more: hasMore } = await this.#read("/events", query);
    return hasMore && read < last ? [...events, ...(await this.events(read + 1, last))] : events;
  }

  pass(cards, version) {
    return this.#move("/passes", { cards, expected_version: version });
  }

  play(card, version) {
    return this.#move("/plays", { card, expected_version: version });
  }

  moveBot(version) {
    return this.#send("POST", "/bot-moves", { body: { expected_version: version } });
  }

  hint() {
    return this.#send("GET", "/hint", { timeoutMs: LONG_TIMEOUT_MS });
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

  /** What the best of these tokens may do as a host would. The next four then use that token. */
  async rights() {
    const { host, player, seat } = this.tokens;
    for (const token of [host, !this.#isOutsider && player, seat].filter(Boolean)) {
      const rights = await this.#send("GET", "/rights", { token }).catch(unlessOutsider);
      if (!rights?.is_host && !rights?.may_seat_bot.length && !rights?.may_resume) continue;
      this.#tokenWithRights = token;
      return rights;
    }
    return { is_host: false, may_seat_bot: [] };
  }

  seatBotAsHost(seat, level) {
    const body = { kind: "bot", level };
    return this.#send("PATCH", `/seats/${seat}`, { body, token: this.#hostToken });
  }

  inviteTo(seat, publicId) {
    const body = { for: publicId };
    return this.#send("PATCH", `/seats/${seat}`, { body, token: this.#hostToken });
  }

  setPaused(isPaused) {
    return this.#send("POST", isPaused ? "/pause" : "/resume", { token: this.#hostToken });
  }

  abandon() {
    return this.#send("POST", "/abandon", { token: this.#hostToken });
  }

  resign() {
    return this.#send("POST", "/resign");
  }

  async mayRematch() {
    return (await this.#read("/rights")).may_rematch;
  }

  /** `words` is `{text}` or `{phrase}`. */
  say(words) {
    return this.#send("POST", "/messages", { body: words });
  }

  rematch() {
    return this.#send("POST", "/rematch", { body: { start: "when_all_join" } });
  }

  /** A past hand never changes, so it is read once. */
  async hand(number) {
    if (!this.#hands.has(number)) this.#hands.set(number, await this.#read(`/hands/${number}`));
    return this.#hands.get(number);
  }

  /** Of one seat, which is a quarter of the server's work, or with null of all four. */
  review(number, seat) {
    const options = { query: seat === null ? {} : { seat }, timeoutMs: REVIEW_TIMEOUT_MS };
    return this.#send("GET", `/hands/${number}/review`, { ...options, retries: 0 });
  }

  record(format) {
    return this.#send("GET", "/record", { query: { format, unfinished: true } });
  }

  audit() {
    return this.#send("GET", "/audit", { timeoutMs: LONG_TIMEOUT_MS });
  }

  /** The new game is `player`'s, unless this one is private and only a game token opens it. */
  async fork(body, player) {
    const created =
      player && (await this.#send("POST", "/forks", { body, token: player }).catch(unlessOutsider));
    return created || this.#send("POST", "/forks", { body });
  }

  get #token() {
    const { seat, player, guest, host } = this.tokens;
    return seat ?? (this.#isOutsider ? null : player) ?? guest ?? host;
  }

  get #hostToken() {
    return this.#tokenWithRights ?? this.tokens.host ?? this.tokens.player;
  }

  /** An attempt that hangs is soon made again, as the player is waiting. */
  #move(path, body) {
    return this.#send("POST", path, { body, query: { views: true }, timeoutMs: MOVE_TIMEOUT_MS });
  }

  #read(path, query) {
    return patiently(() => this.#send("GET", path, { query }), this.#signal);
  }

  #send(method, path, options) {
    const usual = { token: this.#token, signal: this.#signal };
    return request(method, `games/${this.id}${path}`, { ...usual, ...options });
  }
}

function unlessOutsider(error) {
  if (error.code !== "not_found" && error.code !== "invalid_token") throw error;
  return null;
}
