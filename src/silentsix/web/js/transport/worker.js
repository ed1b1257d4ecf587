/** The app's transport: to the host in this page's own worker. */

/** @import { Transport } from "../transport.js" */
/** @import { Channel, ChannelEvents } from "./connection.js" */
import { ask, openSession } from "../app/host.js";
import { prefs } from "../prefs.js";
import { Connection } from "./connection.js";

/** @type {Transport} */
export const workerTransport = {
  home: () => json(["home"]),
  newTable: (wanted) => json(["new_table"], JSON.stringify(wanted)),
  removeTable: (code) => json(["abandon", code]),
  record: async (code, number) => new Blob([await ask(null, ["record", code, number])]),
  replay: (body, round) => json(["replay", round], body),
  chances: (body, round, movesMade) => json(["chances", round, movesMade], body),
  connect: (code, token, listener) =>
    new Connection(code, token, listener, (events) => channel(token !== prefs.token, events)),
};

/**
 * @param {Parameters<typeof ask>[1]} request
 * @param {Blob | string} [body]
 */
async function json(request, body) {
  return JSON.parse(await ask(null, request, body));
}

/**
 * @param {boolean} isGuest
 * @param {ChannelEvents} events
 * @returns {Channel}
 */
function channel(isGuest, events) {
  const session = openSession(isGuest, (text) => events.onMessage(JSON.parse(text)), events.onDrop);
  queueMicrotask(events.onOpen);
  return { write: (message) => session.write(JSON.stringify(message)), close: session.close };
}
