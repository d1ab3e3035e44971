// The games that this browser can play in: its player's, and those that it keeps a token for.

import { GameClient } from "../api/client.js";
import { myGames } from "../api/club.js";
import { followMyGames } from "../api/notices.js";
import { playerWithSeats } from "../lib/adoption.js";
import { reopenScreen } from "../lib/routes.js";
import { forgetToken, savedGames, seatTokens } from "../lib/saved-games.js";
import { sleep } from "../lib/time.js";
import { puzzleOf } from "../table/puzzle.js";
import { report } from "../ui/feedback.js";

const LARGEST_PAGE = 200;
const DEAD_TOKEN = ["invalid_token", "not_found", "gone"];
const REREAD_PAUSE_MS = 300;
// No stream tells of a seat that is not the player's, so the latest few are read again.
const POLL_MS = 5000;
const MOST_POLLED = 6;

/**
 * Each of `seats` is `{view, tokens, rematch, puzzle}`. `tokens` open the seat, and `rematch` is the
 * view of the game's successor while that is live and this seat has yet to join it. `puzzle` is
 * what `puzzleOf` says of the game.
 */
export class MyGames {
  #seats = new Map();
  #player = null;
  #cursor = null;
  #unread = [];
  #stale = new Set();
  #isRereading = false;
  #pageSize;
  #onChange;
  #signal;

  constructor(pageSize, onChange, signal) {
    this.#pageSize = pageSize;
    this.#onChange = onChange;
    this.#signal = signal;
  }

  /** Newest first. */
  get seats() {
    const begun = ({ view }) => view.created_at;
    return [...this.#seats.values()].sort((a, b) => begun(b).localeCompare(begun(a)));
  }

  get hasMore() {
    return this.#cursor !== null || this.#unread.length > 0;
  }

  /** Reads every active game and a page of ended ones, then keeps them current. */
  async follow() {
    this.#player = await playerWithSeats();
    this.#unread = savedGames().flatMap(keptSeats);
    await this.#readActive();
    await this.more({ isFirst: true });
    await Promise.all([this.#player && this.#listen(), this.#poll()]);
  }

  async more({ isFirst = false } = {}) {
    if (this.#player && (isFirst || this.#cursor)) {
      this.#cursor = await this.#readPage({
        active: false,
        limit: this.#pageSize,
        cursor: this.#cursor,
      });
    }
    const kept = this.#unread.splice(0, this.#pageSize);
    await Promise.all(kept.map(({ id, tokens }) => this.#read(id, tokens)));
    this.#onChange(this);
  }

  async #readActive() {
    if (!this.#player) return;
    let cursor = null;
    do cursor = await this.#readPage({ active: true, limit: LARGEST_PAGE, cursor });
    while (cursor);
  }

  async #readPage(query) {
    const page = await myGames(this.#player, query, this.#signal);
    await Promise.all(page.games.map((view) => this.#put(view, { player: this.#player })));
    return page.next_cursor;
  }

  async #read(id, tokens) {
    try {
      await this.#put(await new GameClient(id, tokens, this.#signal).view(), tokens);
    } catch (error) {
      this.#signal.throwIfAborted();
      if (!DEAD_TOKEN.includes(error.code)) return;
      forgetToken(id, tokens.seat ?? tokens.player);
      this.#drop(id, tokens);
    }
  }

  async #put(view, tokens) {
    if (!view.you) {
      this.#drop(view.id, tokens);
      return;
    }
    const key = `${view.id} ${view.you.seat}`;
    const seat = { rematch: null, ...this.#seats.get(key), view, tokens };
    this.#seats.set(key, seat);
    seat.puzzle ??= await puzzleOf(view, this.#signal);
    seat.rematch = view.rematch_id && (await this.#rematchToJoin(seat));
  }

  async #rematchToJoin({ view, tokens }) {
    const id = view.rematch_id;
    if (this.#seats.has(`${id} ${view.you.seat}`)) return null;
    const saved = savedGames();
    if (saved.some((game) => game.id === id && game.tokens.seat)) return null;
    // The guests' token carries over, and opens a private successor.
    const { guest } = saved.find((game) => game.id === view.id)?.tokens ?? {};
    const reader = new GameClient(id, { player: tokens.player, guest }, this.#signal);
    try {
      const successor = await reader.view();
      return successor.end_reason ? null : successor;
    } catch (error) {
      this.#signal.throwIfAborted();
      return error.code === "not_found" ? { id } : null;
    }
  }

  #drop(id, { seat, player }) {
    for (const [key, { view, tokens }] of this.#seats) {
      if (view.id === id && tokens.seat === seat && tokens.player === player) {
        this.#seats.delete(key);
      }
    }
  }

  async #listen() {
    const onNotice = ({ game_id: id, seat, version, rematch_id: rematch }) => {
      const known = this.#seats.get(`${id} ${seat}`)?.view;
      if (!known || known.version < version || known.rematch_id !== rematch) this.#reread([id]);
    };
    const onResume = () => {
      const isLive = ({ view, tokens }) => tokens.player === this.#player && !view.end_reason;
      this.#reread(this.seats.filter(isLive).map(({ view }) => view.id));
    };
    await followMyGames(this.#player, { onNotice, onResume }, this.#signal);
    reopenScreen();
  }

  /** Many notices of one game, as when bots reply, make one request. */
  async #reread(ids) {
    for (const id of ids) this.#stale.add(id);
    if (this.#isRereading) return;
    this.#isRereading = true;
    try {
      while (this.#stale.size > 0) {
        const stale = [...this.#stale];
        this.#stale.clear();
        await Promise.all(stale.map((id) => this.#read(id, { player: this.#player })));
        this.#onChange(this);
        await sleep(REREAD_PAUSE_MS, this.#signal);
      }
    } catch (error) {
      if (!report(error)) throw error;
    } finally {
      this.#isRereading = false;
    }
  }

  async #poll() {
    const mayChange = ({ view, tokens, rematch }) =>
      tokens.player !== this.#player && (!view.rematch_id || rematch);
    for (;;) {
      do await sleep(POLL_MS, this.#signal);
      while (document.hidden);
      const polled = this.seats.filter(mayChange).slice(0, MOST_POLLED);
      await Promise.all(polled.map(({ view, tokens }) => this.#read(view.id, tokens)));
      this.#onChange(this);
    }
  }
}

function keptSeats(game) {
  const { id, tokens, adopted = {} } = game;
  const kept = seatTokens(game).filter((token) => !adopted[token]);
  return [
    ...kept.map((seat) => ({ id, tokens: { seat } })),
    ...(tokens.former ? [{ id, tokens: { player: tokens.former } }] : []),
  ];
}
