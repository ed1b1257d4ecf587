/** The server's HTTP routes. Addresses are relative, so the game can live under a sub-path. */

/** @import { Chance, Home, Invitation, Player, Replay, Settings } from "./protocol.js" */
import { prefs } from "./prefs.js";

export class ApiError extends Error {
  /** @param {{code: string, message?: string}} refusal */
  constructor(refusal) {
    super(refusal.message);
    this.code = refusal.code;
  }
}

/**
 * @param {string} path
 * @param {{body?: BodyInit, token?: string, more?: object}} [options]
 */
async function ask(path, { body, token = prefs.token, more } = {}) {
  const headers = { Authorization: `Bearer ${token}`, ...more };
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${path}`, { method, body, headers }).catch(() => null);
  if (!response) throw new ApiError({ code: "offline" });
  if (response.ok) return response;
  const code = response.status === 413 ? "too_large" : "server_error";
  throw new ApiError(await response.json().catch(() => ({ code })));
}

/** @returns {Promise<Home>} */
export async function home() {
  return (await ask("home")).json();
}

/**
 * @param {{people?: Player[], bots?: string[], settings: Settings, start?: boolean,
 *   lesson?: boolean}} wanted
 * @returns {Promise<string>} the new table's code
 */
export async function createTable(wanted) {
  const more = { "X-Passphrase": encodeURIComponent(prefs.passphrase) };
  return (await (await ask("tables", { body: JSON.stringify(wanted), more })).json()).code;
}

/**
 * @param {string} code
 * @param {string} token
 * @returns {Promise<Invitation[]>}
 */
export async function invitations(code, token) {
  return (await ask(`tables/${code}/invitations`, { token })).json();
}

/**
 * @param {string} code
 * @param {number} number
 */
export async function record(code, number) {
  return (await ask(`tables/${encodeURIComponent(code)}/games/${number}`)).blob();
}

/**
 * @param {Blob} file
 * @param {number} round
 * @returns {Promise<Replay>}
 */
export async function replay(file, round) {
  return (await ask(`replay?round=${round}`, { body: file })).json();
}

/**
 * @param {Blob} file
 * @param {number} round
 * @param {number} movesMade
 * @returns {Promise<Chance[]>}
 */
export async function chances(file, round, movesMade) {
  return (await ask(`replay/chances?round=${round}&move=${movesMade}`, { body: file })).json();
}
