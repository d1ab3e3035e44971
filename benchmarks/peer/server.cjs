process.env.NODE_ENV = "production";
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const { Hearts } = require("./hearts.cjs");

const [port, url] = process.argv.slice(2);
const server = Server({ games: [Hearts], db: new PostgresStore(url, { logging: false }), origins: [] });
// Left alone, it listens on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port), () => console.log("listening"));
