// Seats four clients at each table, waits for a line on standard input, plays, and prints the moves.
process.env.NODE_ENV = "production";
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Hearts, legalCards } = require("./hearts.cjs");

const [port, tables, hands] = process.argv.slice(2).map(Number);
const server = `http://127.0.0.1:${port}`;
const lobby = new LobbyClient({ server });

const stalled = setTimeout(() => {
  throw new Error("No table has moved for 20 seconds.");
}, 20_000);

function reaching(client, version) {
  stalled.refresh();
  const hasReached = (state) => state && state._stateID >= version;
  return new Promise((resolve) => {
    if (hasReached(client.getState())) return resolve();
    const unsubscribe = client.subscribe((state) => {
      if (hasReached(state)) setImmediate(() => resolve(unsubscribe()));
    });
  });
}

async function seatTable() {
  const { matchID } = await lobby.createMatch("hearts", { numPlayers: 4 });
  // All join before any connects: the server would let a connection overwrite a join.
  const joined = [];
  for (const playerID of "0123") {
    joined.push(await lobby.joinMatch("hearts", matchID, { playerID, playerName: playerID }));
  }
  const clients = [];
  for (const { playerID, playerCredentials: credentials } of joined) {
    const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
    const client = Client({ game: Hearts, multiplayer, matchID, playerID, credentials, debug: false });
    client.start();
    await reaching(client, 0);
    clients.push(client);
  }
  return clients;
}

async function playTable(clients) {
  for (let move = 1; move <= 52 * hands; move++) {
    const client = clients[clients[0].getState().G.turn];
    const { G } = client.getState();
    client.moves.play(legalCards(G.hands[G.turn], G.trick)[0]);
    await Promise.all(clients.map((each) => reaching(each, move)));
  }
}

async function main() {
  const seated = await Promise.all(Array.from({ length: tables }, seatTable));
  console.log("seated");
  await once(process.stdin, "data");
  await Promise.all(seated.map(playTable));
  await sleep(200); // The server stores a move after it has sent it.
  console.log(52 * hands * tables);
  process.exit();
}

main();
