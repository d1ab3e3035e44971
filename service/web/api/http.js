// One request to the API, repeated safely until it gets an answer.

import { sleep } from "../lib/time.js";
import { SERVER, reconnect } from "./connection.js";

export const LONG_TIMEOUT_MS = 35_000;
// A read that hangs takes one of the browser's few connections from every tab.
const READ_TIMEOUT_MS = 5000;
const GATEWAY_STATUSES = [502, 503, 504];
const RETRIES = 5;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 5000;

/** A refusal. Its message is the server's sentence for the player. */
export class ApiError extends Error {
  constructor({ status, code, detail, errors = [], players = [], retry_after: retryAfter = 2 }) {
    super(detail);
    Object.assign(this, { status, code, errors, players, retryAfter });
  }

  /** The server's own failure, which another attempt may not meet. */
  get mayPass() {
    return this.status >= 500 && this.code !== "corrupt_game";
  }

  get isTemporary() {
    return this.status === 429 || this.status === 503;
  }
}

let clockOffsetMs = 0;

/** Deadlines are on the server's clock, and the device's may be wrong. */
export function serverNow() {
  return Date.now() + clockOffsetMs;
}

/**
 * `body` is sent as JSON, or as it is if it is a file. The reply is parsed if it is JSON.
 * A failure of the server's own is tried `retries` more times, and a lost connection for ever.
 */
export async function request(method, path, options = {}) {
  const { token, query = {}, body, signal } = options;
  let { timeoutMs = method === "GET" ? READ_TIMEOUT_MS : LONG_TIMEOUT_MS } = options;
  const { key = randomKey(), retries = RETRIES } = options;
  const url = new URL(`v1/${path}`, SERVER);
  url.search = new URLSearchParams(query);
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  // Every attempt has the same key, so a move whose reply was lost is not made twice.
  if (method === "POST" || method === "PATCH") headers["Idempotency-Key"] = key;
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers["Content-Type"] = "application/json";

  let failures = 0;
  for (;;) {
    const reply = await attempt(url, {
      method,
      headers,
      body: isJson ? JSON.stringify(body) : body,
      cache: "no-store",
      signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
    });
    signal?.throwIfAborted();
    if (reply?.ok) return reply.content;
    const refusal = reply && refusalIn(reply);
    if (refusal) {
      if (!refusal.mayPass || failures >= retries) throw refusal;
      const backOff = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
      await sleep(Math.max(backOff, (reply.content.retry_after ?? 0) * 1000), signal);
    }
    // It may only be slow, so the next attempt gets longer.
    if (!reply) timeoutMs = Math.max(timeoutMs, Math.min(2 * timeoutMs, LONG_TIMEOUT_MS));
    await reconnect();
  }
}

/** Null where a proxy says that it cannot reach the server. */
export function refusalIn({ status, content }) {
  if (content.code) return new ApiError(content);
  if (GATEWAY_STATUSES.includes(status)) return null;
  return new ApiError({ status, detail: `The server answered ${status}.` });
}

/** Also waits out a busy server, for reads that a screen cannot do without. */
export async function patiently(send, signal) {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!error.isTemporary) throw error;
      await Promise.all([sleep(error.retryAfter * 1000, signal), reconnect()]);
    }
  }
}

/** Null if no whole reply arrived. */
async function attempt(url, init) {
  try {
    return await readReply(await fetch(url, init));
  } catch {
    return null;
  }
}

export async function readReply(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const content = await (isJson ? response.json() : response.text());
  noteClock(response.headers.get("Date"));
  return { ok: response.ok, status: response.status, content };
}

function noteClock(date) {
  // The header has whole seconds only, so a small difference means nothing.
  const offset = Date.parse(date) - Date.now();
  clockOffsetMs = Math.abs(offset) > 3000 ? offset : 0;
}

// crypto.randomUUID is missing on plain-http origins, such as a server on the local network.
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
