// The games that this browser can play in: its player's, and those that it keeps a token for.

import { GameClient } from "../api/client.js";
import { myGames } from "../api/club.js";
import { myInvitations } from "../api/people.js";
import { followStream } from "../api/stream.js";
import { playerWithSeats } from "../lib/adoption.js";
import { keepFresh } from "../lib/fresh.js";
import { forgetToken, savedGames, seatTokens } from "../lib/saved-games.js";
import { sleep } from "../lib/time.js";
import { puzzleOf } from "../table/puzzle.js";
import { report } from "../ui/feedback.js";

const LARGEST_PAGE = 200;
const DEAD_TOKEN = ["invalid_token", "not_found", "gone"];
const REREAD_PAUSE_MS = 300;
// No stream tells of a seat that is not the player's, so the latest few are read again.
const MOST_POLLED = 6;

/**
 * Each of `seats` is `{view, tokens, rematch, puzzle}`. `tokens` open the seat, and `rematch` is the
 * view of the game's successor while that is live and this seat has yet to join it. `puzzle` is
 * what `puzzleOf` says of the game. A game that was imported, and has no seat taken, has no `you`.
 */
export class MyGames {
  invitations = [];
  #seats = new Map();
  #player = null;
  #imports = [];
  #wanted = 0;
  #hasOlder = false;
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
    const all = [...this.#seats.values(), ...this.#imports];
    return all.sort((a, b) => begun(b).localeCompare(begun(a)));
  }

  get hasMore() {
    return this.#hasOlder || this.#unread.length > 0;
  }

  /** Reads every active game and a page of ended ones, then keeps them current. */
  async follow() {
    this.#player = await playerWithSeats();
    this.#unread = savedGames().flatMap(keptSeats);
    await this.more();
    const refreshing = keepFresh(() => this.#refresh(), this.#signal);
    await Promise.all([this.#player && this.#listen(), refreshing]);
  }

  async more() {
    this.#wanted += this.#pageSize;
    await this.#readLists();
    const kept = this.#unread.splice(0, this.#pageSize);
    await Promise.all(kept.map(({ id, tokens }) => this.#read(id, tokens)));
    this.#onChange(this);
  }

  /** The stream tells of moves, but not of names, imports or seats that are not the player's. */
  async #refresh() {
    const mayChange = ({ view, tokens, rematch }) =>
      tokens.player !== this.#player && (!view.rematch_id || rematch);
    const polled = this.seats.filter(mayChange).slice(0, MOST_POLLED);
    await Promise.all(polled.map(({ view, tokens }) => this.#read(view.id, tokens)));
    await this.#readLists();
    if (this.invitations.length > 0) await this.refreshInvitations();
    this.#onChange(this);
  }

  async refreshInvitations() {
    this.invitations = (await myInvitations(this.#player, this.#signal)).invitations;
    this.#onChange(this);
  }

  async #readLists() {
    if (!this.#player) return;
    const tokens = { player: this.#player };
    const before = [...this.#seats.values()].filter((seat) => seat.tokens.player === this.#player);
    const active = await this.#list({ active: true }, Infinity);
    const [ended, hosted] = await Promise.all([
      this.#list({ active: false }, this.#wanted),
      this.#list({ seated: false }, this.#wanted),
    ]);
    this.#hasOlder = ended.hasMore || hosted.hasMore;
    const imports = hosted.views.filter(({ dealing }) => dealing === "imported");
    this.#imports = imports.map((view) => ({ view, tokens, rematch: null }));
    const views = [...active.views, ...ended.views];
    await Promise.all(views.map((view) => this.#put(view, tokens)));

    // One that should have been listed was deleted or left, or has ended since.
    const listed = new Set(views.map(({ id }) => id));
    const oldest = (ended.hasMore && ended.views.at(-1)?.created_at) || "";
    const isMissing = ({ view }) =>
      !listed.has(view.id) && (!view.end_reason || view.created_at > oldest);
    await Promise.all(before.filter(isMissing).map(({ view }) => this.#read(view.id, tokens)));
  }

  async #list(filters, count) {
    const views = [];
    let cursor = null;
    do {
      const limit = Math.min(count - views.length, LARGEST_PAGE);
      const page = await myGames(this.#player, { ...filters, limit, cursor }, this.#signal);
      views.push(...page.games);
      cursor = page.next_cursor;
    } while (cursor && views.length < count);
    return { views, hasMore: cursor !== null };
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
    if (!this.#seats.has(key)) this.#seats.set(key, { rematch: null });
    const seat = this.#seats.get(key);
    const known = seat.view;
    if (known?.version > view.version) return;
    Object.assign(seat, { view, tokens });
    if (known?.version !== view.version) seat.puzzle ??= await puzzleOf(view, this.#signal);
    if (seat.rematch || known?.rematch_id !== view.rematch_id) {
      seat.rematch = view.rematch_id && (await this.#rematchToJoin(seat));
    }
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
      if (!(await new GameClient(view.id, tokens, this.#signal).mayRematch())) return null;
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

  #listen() {
    const message = ({ game_id: id, seat, version, rematch_id: rematch }) => {
      const known = this.#seats.get(`${id} ${seat}`)?.view;
      if (!known || known.version < version || known.rematch_id !== rematch) this.#reread([id]);
    };
    const withdraw = ({ game_id: id }) => {
      this.invitations = this.invitations.filter((each) => each.game_id !== id);
      this.#onChange(this);
    };
    const invitation = (news) => {
      if (this.invitations.some((each) => each.game_id === news.game_id)) return;
      this.invitations = [news, ...this.invitations];
      this.#onChange(this);
    };
    const listeners = { message, invitation, invitation_ended: withdraw };
    const query = () => ({ with: "invitations" });
    return followStream("me/stream", { token: this.#player, query, listeners }, this.#signal);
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
}

function keptSeats(game) {
  const { id, tokens, adopted = {} } = game;
  const kept = seatTokens(game).filter((token) => !adopted[token]);
  return [
    ...kept.map((seat) => ({ id, tokens: { seat } })),
    ...(tokens.former ? [{ id, tokens: { player: tokens.former } }] : []),
  ];
}
