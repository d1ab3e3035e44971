// A bot of your own, playing a whole game against the server's: `node dist/own-bot.js URL`.
import createClient from "openapi-fetch";
import type { components, paths } from "./hearts.js";

const RANKS = "23456789TJQKA";
const hearts = createClient<paths>({ baseUrl: process.argv[2] });

function accepted<T>(reply: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (reply.data === undefined) throw new Error(reply.error?.detail);
  return reply.data;
}

const created = accepted(await hearts.POST("/v1/games", { body: { rules: { preset: "short" } } }));
const headers = { Authorization: `Bearer ${created.tokens.seats[0]}` };
const path = { game_id: created.game.id };

for (;;) {
  const query = { wait: 30, until: "my_turn" } as const;
  const game = accepted(await hearts.GET("/v1/games/{game_id}", { headers, params: { path, query } }));
  if (game.end_reason) {
    console.log(`Game ${game.id} is ${game.phase}. Totals: ${game.totals}`);
    break;
  }
  if (!game.you?.legal_cards.length) continue; // The wait ran out.

  // The whole strategy: pass the highest cards, and play the lowest.
  const cards = game.you.legal_cards.sort((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
  const request = { headers, params: { path, header: { "Idempotency-Key": crypto.randomUUID() } } };
  accepted(
    game.phase === "passing"
      ? await hearts.POST("/v1/games/{game_id}/passes", { ...request, body: { cards: cards.slice(-3) } })
      : await hearts.POST("/v1/games/{game_id}/plays", { ...request, body: { card: cards[0] } }),
  );
}
