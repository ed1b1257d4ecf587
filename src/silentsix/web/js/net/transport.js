/** How the page reaches whatever hosts the game. Screens know only this interface. */

/** @import { Inviter } from "./peers/inviter.js" */
/** @import { Chance, Home, Invitation, ListedGame, NewTable, Player, RecordFault, Replay } from "../core/protocol.js" */
/** @import { PlayerHost } from "../core/players.js" */
/** @import { Call } from "./voice-chat/call.js" */
/** @import { LinkTrouble } from "./peers/peers.js" */
/** @import { Connection, Receiver } from "./connection.js" */

/**
 * The requests of docs/protocol.md. Each fails with a `RefusedError`.
 * @typedef {object} Transport
 * @property {() => Promise<Home>} home
 * @property {(wanted: NewTable) => Promise<string>} newTable gives the table's code
 * @property {(list: GameList, skip: number) => Promise<{games: ListedGame[], total: number}>} games
 * @property {(code: string) => Promise<unknown>} removeTable from this device's list
 * @property {(code: string, number: number) => Promise<unknown>} removeGame a finished one
 * @property {() => Promise<unknown>} removeAll
 * @property {(code: string, token: string) => Promise<Invitation[]>} [invitations] if others can join
 * @property {(code: string, number: number, token?: string) => Promise<Blob>} record
 * @property {(record: Blob, round: number) => Promise<Replay>} replay
 * @property {(record: Blob, round: number, movesMade: number) => Promise<Chance[]>} chances
 * @property {(code: string, token: string, receiver: Receiver) => Connection} connect
 * @property {() => Promise<unknown>} [ready] for a host that takes a while to start
 * @property {PlayerHost} [players] unless this device is a guest of another
 * @property {Owner} [owner] only a server has one
 * @property {Inviter} [inviter] only the app has one
 * @property {() => Absence | null} [absence] for a guest, while the inviter cannot be reached
 * @property {() => Call | null} [call] the voice chat, if the table has other devices
 *
 * @typedef {"unfinished" | "finished"} GameList
 * @typedef {LinkTrouble | "no_webrtc" | "no_download" | "full" | "update_here" | "update_there"} GuestTrouble
 * @typedef {{inviter: Player, trouble: GuestTrouble | null, retry: () => void}} Absence
 *
 * @typedef {object} Owner
 * @property {(key: string) => Promise<ListedGame[]>} tables
 * @property {(key: string, code: string) => Promise<unknown>} takeOver makes this device the host
 */

export class RefusedError extends Error {
  /** @param {{code: string, message?: string, detail?: RecordFault}} refusal or "offline" */
  constructor(refusal) {
    super(refusal.message);
    this.code = refusal.code;
    this.detail = refusal.detail;
  }
}

/** @type {Transport} */
export let transport;

/** @param {Transport} chosen before a screen opens */
export function useTransport(chosen) {
  transport = chosen;
}
