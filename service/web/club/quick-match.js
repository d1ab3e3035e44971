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
import { currentPlayer, playerToken, rememberName, requirePlayer } from "../lib/player.js";
import { go, leaderboardLink, quickMatchLink, tableLink } from "../lib/routes.js";
import { settings } from "../lib/settings.js";
import { loadForTab, saveForTab } from "../lib/storage.js";
import { sleep } from "../lib/time.js";
import { capitalised, counted, duration } from "../lib/words.js";
import { button, checkbox, field, linkButton, nameField } from "../ui/controls.js";
import { announce, report, toast } from "../ui/feedback.js";
import { keptForm } from "../ui/kept-form.js";
import { box, showPage } from "./page.js";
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
  const panel = box();

  const offer = () => {
    const find = async ({ name, people }) => {
      await rememberName(name);
      await queue({ pool: pool.name, ...(people && { bots_after_seconds: null }) }, Date.now());
    };
    fill(panel, terms(pool, book), keptForm("match", choices(pool), "Find a game", find));
  };
  const queue = async (wish, since) => {
    const token = await requirePlayer();
    const ticket = await createTicket(token, wish);
    saveForTab("ticket", { id: ticket.id, wish, since });
    try {
      const last = await wait(panel, { token, ticket, since }, signal);
      if (last.status === "matched") go(tableLink(last.game_id));
      if (last.status === "expired") toast("The search lapsed while this page was asleep.");
    } finally {
      saveForTab("ticket", null);
      offer();
      panel.querySelector("form > button").focus();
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

  // A reload gave the ticket up, as closing the tab would have.
  const before = loadForTab("ticket", null);
  saveForTab("ticket", null);
  if (before?.wish.pool !== pool.name || !player) return;
  const last = await withdraw(playerToken(), before.id).catch(report);
  if (last.status === "matched") go(tableLink(last.game_id));
  else await queue(before.wish, before.since);
}

function terms(pool, book) {
  const facts = [pool.rated ? "rated" : "not rated", ...tableTerms(pool, book), "no assistance"];
  return [
    el("h2", poolTitle(pool.name)),
    el("p.quiet", capitalised(facts.join(" · "))),
    pool.waiting > 0 && el("p", `${counted(pool.waiting, "player")} waiting now.`),
  ];
}

function choices({ bots_after_seconds: seconds, bot_level: level }) {
  const when = seconds > 0 ? `after ${duration(seconds)}` : "at once";
  const otherwise = `Otherwise ${level} bots fill the empty seats ${when}.`;
  return [
    nameField(settings.name, { placeholder: "Shown to the others" }),
    seconds !== null &&
      field("Wait for people only", checkbox(false, { name: "people" }), otherwise),
  ];
}

/** Resolves to the ticket once it is no longer waiting. Nobody is left in a queue by going away. */
async function wait(panel, { token, ticket, since }, signal) {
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
  fill(panel, el("div.searching", heading, progress(ticket, since, waiting)), cancel);
  cancel.focus();
  announce("Looking for players.");
  try {
    let latest = ticket;
    while (latest.status === "waiting") latest = await waitForMatch(token, ticket.id, signal);
    return latest;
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

function progress(ticket, since, signal) {
  const clock = el("p.wait", { role: "timer", "aria-label": "Time waited" });
  const [company, bots] = [el("p"), el("p.quiet")];
  const tick = () => {
    const waited = Math.floor((Date.now() - since) / 1000);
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
