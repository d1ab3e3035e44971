// With openapi-generator's typescript-fetch client: play a game, export it both ways, import both.
import * as hearts from "./typescript-fetch/index";

declare const process: { argv: string[] };
const as = (accessToken?: string) =>
  new hearts.Configuration({ basePath: process.argv[2], accessToken });

async function main(): Promise<void> {
  const newGame = { rules: { maxHands: 4 } };
  const created = await new hearts.GamesApi(as()).createGame({ newGame });
  const gameId = created.game.id;
  const seat = as(created.tokens.seats[0] ?? "");
  const [games, moves] = [new hearts.GamesApi(seat), new hearts.MovesApi(seat)];
  const myTurn = () => games.getGame({ gameId, wait: 30, until: "my_turn" });
  let game: hearts.Game;
  for (game = await myTurn(); !game.endReason; game = await myTurn()) {
    const legal = game.you?.legalCards ?? [];
    if (game.phase === "passing") {
      await moves.passCards({ gameId, passRequest: { cards: legal.slice(0, 3) } });
    } else {
      await moves.playCard({ gameId, playRequest: { card: legal[0] } });
    }
  }
  const { events } = await new hearts.EventsApi(seat).listEvents({ gameId });
  if (events.at(-1)?.type !== "game_ended") throw new Error("The log has no end.");

  const history = new hearts.HistoryApi(as());
  const record = await history.getRecord({ gameId });
  const transcript = await history.getTranscript({ gameId });
  const recordImport = hearts.RecordImportFromJSON(hearts.GameRecordToJSON(record));
  for (const imported of [
    await history.importGame({ recordImport }),
    await history.importTranscript({ transcriptImport: { transcript } }),
  ]) {
    const again = await history.getRecord({ gameId: imported.game.id });
    if (JSON.stringify(again) !== JSON.stringify(record)) throw new Error("The record changed.");
  }
  console.log("Both came back whole.");
}

main();
