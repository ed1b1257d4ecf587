/** The transport to a server. Addresses are relative, so the game can live under a sub-path. */

import { sleep } from "../core/clock.js";
/** @import { Clock } from "../core/clock.js" */
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Transport } from "./transport.js" */
import { tokens } from "../core/prefs.js";
import { Connection } from "./connection.js";
import { RefusedError } from "./transport.js";
import { WebSocketChannel } from "./websocket.js";

/**
 * @param {Prefs} prefs
 * @param {Clock} clock
 * @param {string} address the socket's
 * @returns {Transport}
 */
export function httpTransport(prefs, clock, address) {
  /** @type {(path: string, options?: Partial<Options>) => Promise<any>} */
  const json = async (path, options) =>
    (await request(path, { token: prefs.token, ...options })).json();
  /** @param {string} path */
  const remove = (path) => request(path, { token: prefs.token, method: "DELETE" });
  const openSocket = () => new WebSocket(address);
  return {
    home: () => json("home"),
    async newTable(wanted) {
      const more = { "X-Passphrase": encodeURIComponent(prefs.passphrase) };
      return (await json("tables", { body: JSON.stringify(wanted), more })).code;
    },
    games: (list, skip) => json(`games?list=${list}&skip=${skip}`),
    removeTable: (code) => remove(table(code)),
    removeGame: (code, number) => remove(`${table(code)}/games/${number}`),
    removeAll: () => remove("games"),
    invitations: (code, token) => json(`${table(code)}/invitations`, { token }),
    record: async (code, number, token = prefs.token) =>
      (await request(`${table(code)}/games/${number}`, { token })).blob(),
    replay: (body, round) => json(`replay?round=${round}`, { body }),
    chances: (body, round, moves) => json(`replay/chances?round=${round}&move=${moves}`, { body }),
    connect: (code, token, receiver) =>
      new Connection(code, token, receiver, (on) => new WebSocketChannel(on, clock, openSocket)),
    players: {
      read: () => json("page/players"),
      edit: (id, changes) => json(`page/players/${id}`, { body: JSON.stringify(changes) }),
      remove: (id) => json(`page/players/${id}`, { method: "DELETE" }),
    },
    owner: {
      tables: (token) => json("owner/tables", { token }),
      takeOver: (token, code) =>
        request(`owner/${table(code)}`, { token, body: JSON.stringify({ token: prefs.token }) }),
    },
  };
}

/**
 * If this browser has lost its token, the server's cookie may still have it.
 * @param {Prefs} prefs
 * @param {Clock} clock
 */
export async function recallToken(prefs, clock) {
  try {
    const response = await request("device/token", { token: prefs.token, body: "" });
    const { token } = await response.json();
    if (token !== prefs.token) prefs.remember(tokens(token));
  } catch (error) {
    // Going on with a new token could make a stranger of a player.
    if (!(error instanceof RefusedError && error.code === "offline")) return;
    await sleep(clock, 1000);
    await recallToken(prefs, clock);
  }
}

/**
 * @typedef {{token: string, method?: string, body?: BodyInit, more?: object}} Options
 * @param {string} path
 * @param {Options} options
 */
async function request(path, { token, body, method = body === undefined ? "GET" : "POST", more }) {
  const headers = { Authorization: `Bearer ${token}`, ...more };
  const response = await fetch(`api/${path}`, { method, body, headers }).catch(() => null);
  if (!response) throw new RefusedError({ code: "offline" });
  if (response.ok) return response;
  const code = response.status === 413 ? "too_large" : "server_error";
  throw new RefusedError(await response.json().catch(() => ({ code })));
}

/** @param {string} code */
const table = (code) => `tables/${encodeURIComponent(code)}`;
