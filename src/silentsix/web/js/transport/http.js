/** The transport to a server. Addresses are relative, so the game can live under a sub-path. */

/** @import { Transport } from "../transport.js" */
import { prefs, remember, tokens } from "../prefs.js";
import { RefusedError } from "../transport.js";
import { Connection } from "./connection.js";
import { WebSocketChannel } from "./websocket.js";

/** @type {Transport} */
export const httpTransport = {
  home: () => request("home").then(json),
  async newTable(wanted) {
    const more = { "X-Passphrase": encodeURIComponent(prefs.passphrase) };
    return (await request("tables", { body: JSON.stringify(wanted), more }).then(json)).code;
  },
  removeTable: (code) => request(table(code), { method: "DELETE" }),
  invitations: (code, token) => request(`${table(code)}/invitations`, { token }).then(json),
  record: async (code, number) => (await request(`${table(code)}/games/${number}`)).blob(),
  replay: (body, round) => request(`replay?round=${round}`, { body }).then(json),
  chances: (body, round, movesMade) =>
    request(`replay/chances?round=${round}&move=${movesMade}`, { body }).then(json),
  connect: (code, token, listener) =>
    new Connection(code, token, listener, (events) => new WebSocketChannel(events)),
  owner: {
    tables: (key) => request("owner/tables", { token: key }).then(json),
    takeOver: (key, code) =>
      request(`owner/${table(code)}`, { token: key, body: JSON.stringify({ token: prefs.token }) }),
  },
};

/** If this browser has lost its token, the server's cookie may still have it. */
export async function recallToken() {
  try {
    const { token } = await request("device/token", { body: "" }).then(json);
    if (token !== prefs.token) remember(tokens(token));
  } catch (error) {
    // Going on with a new token could make a stranger of a player.
    if (!(error instanceof RefusedError && error.code === "offline")) return;
    await new Promise((done) => setTimeout(done, 1000));
    await recallToken();
  }
}

/**
 * @param {string} path
 * @param {{method?: string, body?: BodyInit, token?: string, more?: object}} [options]
 */
async function request(
  path,
  { body, method = body === undefined ? "GET" : "POST", token = prefs.token, more } = {},
) {
  const headers = { Authorization: `Bearer ${token}`, ...more };
  const response = await fetch(`api/${path}`, { method, body, headers }).catch(() => null);
  if (!response) throw new RefusedError({ code: "offline" });
  if (response.ok) return response;
  const code = response.status === 413 ? "too_large" : "server_error";
  throw new RefusedError(await response.json().catch(() => ({ code })));
}

/** @param {Response} response */
function json(response) {
  return response.json();
}

/** @param {string} code */
function table(code) {
  return `tables/${encodeURIComponent(code)}`;
}
