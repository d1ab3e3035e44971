// Queueing for a game with strangers.

import { ruleBook } from "../api/client.js";
import {
  cancelTicket,
  cancelTicketOnLeaving,
  createTicket,
  listPools,
  myRatings,
  readTicket,
  waitForMatch,
} from "../api/club.js";
import { serverNow } from "../api/http.js";
import { tableTerms } from "../home/rule-words.js";
import { el, fill } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { currentPlayer, mayPlay, playerToken, rememberName, requirePlayer } from "../lib/player.js";
import { go, leaderboardLink, quickMatchLink, tableLink } from "../lib/routes.js";
import { settings } from "../lib/settings.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { sleep } from "../lib/time.js";
import { capitalised, counted, duration } from "../lib/words.js";
import { button, checkbox, field, linkButton, nameField } from "../ui/controls.js";
import { announce, report, toast } from "../ui/feedback.js";
import { keptForm } from "../ui/kept-form.js";
import { redraw } from "../ui/lists.js";
import { box, region, showPage } from "./page.js";
import { noSuchPool, poolNamed, poolTabs, poolTitle, ratingFigures } from "./pools.js";

const COUNT_REFRESH_MS = 3000;

export async function screen(root, { id }, signal) {
  const [{ pools }, book, player] = await Promise.all([
    listPools(signal),
    ruleBook(signal),
    currentPlayer(signal),
  ]);
  const pool = poolNamed(pools, id);
  if (!pool) {
    showPage(root, { title: "Quick match" }, noSuchPool(pools, quickMatchLink));
    return;
  }
  const { ratings } = player ? await myRatings(playerToken(), signal) : { ratings: [] };
  const rating = ratings.find((each) => each.pool === pool.name);
  const isWelcome = await mayPlay(signal);
  const [panel, crowd] = [box(), region()];
  const showCrowd = ({ waiting }) =>
    redraw(crowd, waiting > 0 && el("p", `${counted(waiting, "player")} waiting now.`));
  showCrowd(pool);

  const offer = () => {
    const find = async ({ name, people }) => {
      await rememberName(name);
      const wish = { pool: pool.name, ...(people && { bots_after_seconds: null }) };
      await queue(await createTicket(await requirePlayer(), wish));
    };
    const barred =
      (!isWelcome && "This is for members. To sign in, open the link that you were sent.") ||
      (!pool.open && "This kind of game has closed, and its leaderboard is final.");
    const way = barred ? el("p", barred) : keptForm("match", choices(pool), "Find a game", find);
    fill(panel, terms(pool, book), !barred && crowd, way);
  };
  const queue = async (ticket) => {
    saveForTab("ticket", { id: ticket.id, pool: ticket.pool });
    try {
      const last = await wait(panel, { token: playerToken(), ticket }, signal);
      if (last.status === "matched") go(tableLink(last.game_id));
      if (last.status === "expired") toast("The search lapsed while this page was asleep.");
      const isCalledOff = last.status === "cancelled" && (await currentPlayer(signal));
      if (isCalledOff) toast("The search has been cancelled.");
    } finally {
      saveForTab("ticket", null);
      offer();
      panel.querySelector("form > button")?.focus();
    }
  };

  offer();
  showPage(
    root,
    { title: "Quick match" },
    poolTabs(pools, pool, quickMatchLink),
    panel,
    rating && box(ratingFigures(rating)),
    pool.rated && linkButton("Leaderboard", leaderboardLink(pool.name)),
  );

  const recount = async () => {
    if (crowd.isConnected) showCrowd(poolNamed((await listPools(signal)).pools, pool.name) ?? {});
  };
  keepFresh(recount, signal).catch(report);

  const before = loadForTab("ticket", null);
  saveForTab("ticket", null);
  if (before?.pool !== pool.name || !player) return;
  await readTicket(playerToken(), before.id, signal).then(queue, report);
}

function terms(pool, book) {
  const facts = [pool.rated ? "rated" : "not rated", ...tableTerms(pool, book), "no assistance"];
  return [el("h2", poolTitle(pool.name)), el("p.quiet", capitalised(facts.join(" · ")))];
}

function choices({ bots_after_seconds: seconds, bot_level: level, fill_with_bots: hasBots }) {
  const when = seconds > 0 ? `after ${duration(seconds)}` : "at once";
  const otherwise = `Otherwise ${level} bots fill the empty seats ${when}.`;
  return [
    nameField(settings.name, { placeholder: "Shown to the others" }),
    hasBots &&
      seconds !== null &&
      field("Wait for people only", checkbox(false, { name: "people" }), otherwise),
  ];
}

/** Resolves to the ticket once it is no longer waiting. Nobody is left in a queue by going away. */
async function wait(panel, { token, ticket }, signal) {
  const done = new AbortController();
  const waiting = AbortSignal.any([signal, done.signal]);
  const leave = async () => {
    const { status } = await withdraw(token, ticket.id);
    if (status === "matched") toast("A game was found just as you left. It is under Your games.");
  };
  if (signal.aborted) await leave();
  signal.throwIfAborted();
  if (ticket.status !== "waiting") return ticket;
  signal.addEventListener("abort", leave, { signal: done.signal });
  addEventListener("pagehide", () => cancelTicketOnLeaving(token, ticket.id), { signal: waiting });

  const cancel = button("Cancel", async () => {
    const { status } = await withdraw(token, ticket.id);
    if (status === "matched") toast("Too late to cancel: the game had just been found.");
  });
  const heading = el("h2.working", "Looking for players");
  fill(panel, el("div.searching", heading, progress(ticket, waiting)), cancel);
  cancel.focus();
  announce("Looking for players.");
  try {
    return await waitForMatch(token, ticket.id, waiting);
  } finally {
    done.abort();
  }
}

async function withdraw(token, id) {
  try {
    return await cancelTicket(token, id);
  } catch (error) {
    if (error.code !== "wrong_phase") throw error;
    return readTicket(token, id);
  }
}

function progress(ticket, signal) {
  const clock = el("p.wait", { role: "timer", "aria-label": "Time waited" });
  const [company, bots] = [el("p"), el("p.quiet")];
  const tick = () => {
    const waited = Math.max(0, Math.floor((serverNow() - Date.parse(ticket.created_at)) / 1000));
    clock.textContent = `${Math.floor(waited / 60)}:${`${waited % 60}`.padStart(2, "0")}`;
    bots.textContent = whenBotsCome(ticket);
  };
  const count = async () => {
    const { pools } = await listPools(signal);
    const others = (pools.find(({ name }) => name === ticket.pool)?.waiting ?? 0) - 1;
    company.textContent =
      others > 0 ? `${counted(others, "other player")} waiting.` : "Nobody else is waiting yet.";
  };
  const repeat = async (action, pauseMs) => {
    for (;;) {
      await action();
      await sleep(pauseMs, signal);
    }
  };
  repeat(tick, 250).catch(report);
  repeat(count, COUNT_REFRESH_MS).catch(report);
  return [clock, company, bots];
}

function whenBotsCome({ created_at: begun, bots_after_seconds: seconds }) {
  if (seconds === null) return "The game begins when there are four of you.";
  const left = Math.min(seconds, Math.ceil(seconds - (serverNow() - Date.parse(begun)) / 1000));
  return left > 0 ? `Bots fill the empty seats in ${counted(left, "second")}.` : "Dealing…";
}
