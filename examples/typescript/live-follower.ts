// Follows a game by long-poll until it ends: `node dist/live-follower.js URL GAME_ID`.
import createClient from "openapi-fetch";
import type { components, paths } from "./hearts.js";

const [baseUrl, game_id] = process.argv.slice(2);
const hearts = createClient<paths>({ baseUrl });

function describe(event: components["schemas"]["Event"]): string | undefined {
  switch (event.type) {
    case "card_played":
      return `Seat ${event.data.seat} plays ${event.data.card}`;
    case "trick_won":
      return `Seat ${event.data.seat} takes the trick, for ${event.data.points}`;
    case "hand_scored":
      return `Totals: ${event.data.totals}`;
    case "game_ended":
      return `Winning seats: ${event.data.winners}`;
  }
}

let after = 0;
let ended = false;
while (!ended) {
  const params = { path: { game_id }, query: { after, wait: 30 } };
  const { data: page, error } = await hearts.GET("/v1/games/{game_id}/events", { params });
  if (error) throw new Error(error.detail);
  for (const event of page.events) {
    const line = describe(event);
    if (line) console.log(line);
    ended ||= event.type === "game_ended";
  }
  after = page.next_after;
}
