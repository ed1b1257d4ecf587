// An MQTT broker on loopback. It prints its port, then every message that passes through it.

import { Aedes } from "aedes";
import { createWebSocketStream, WebSocketServer } from "ws";

const broker = await Aedes.createBroker();
broker.on("publish", ({ topic, payload }, client) => client && console.log(`${topic} ${payload}`));
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
  console.log(server.address().port),
);
server.on("connection", (socket, request) => broker.handle(createWebSocketStream(socket), request));
process.stdin.on("end", () => process.exit()).resume();
