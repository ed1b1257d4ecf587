/** A connection to one table that mends itself, and resends whatever was not answered. */

/** @import { Command, Outside, Refused, ServerMessage, Update } from "./protocol.js" */
import { randomHex } from "./prefs.js";

const PING_MS = 4000;
const DEAD_MS = 9000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];
// The server remembers twice this many ids, so none of these can be done twice.
const MOST_UNANSWERED = 16;
const HOPELESS = ["no_such_table", "damaged_table", "malformed", "too_many_guesses"];

/**
 * @typedef {object} Listener
 * @property {(message: Update | Outside, isFirst: boolean) => void} onNews
 * @property {(refusal: Refused, command: Command | undefined) => void} onRefusal
 * @property {(code: string) => void} onHopeless
 * @property {() => void} onDrop
 */

export class TableSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Command>} */
  #unanswered = new Map();
  #closing = new AbortController();
  #failures = 0;
  #heardAt = 0;
  #retry = 0;
  #heartbeat = setInterval(() => this.#checkPulse(), PING_MS / 2);
  #hello;
  #listener;
  isOnline = false;

  /**
   * @param {string} table
   * @param {string} token
   * @param {Listener} listener
   */
  constructor(table, token, listener) {
    this.#hello = { type: "hello", table, token };
    this.#listener = listener;
    // After a screen lock, a socket can look open and be dead. A new one settles the question.
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal: this.#closing.signal });
    window.addEventListener("online", wake, { signal: this.#closing.signal });
    this.#connect();
  }

  /** @param {Command} command */
  send(command) {
    if (this.#unanswered.size >= MOST_UNANSWERED) return;
    const id = randomHex(8);
    this.#unanswered.set(id, command);
    if (this.isOnline) this.#write({ ...command, id });
  }

  close() {
    this.#closing.abort();
    clearInterval(this.#heartbeat);
    this.#abandon();
  }

  #connect() {
    this.#abandon();
    const url = new URL("ws", document.baseURI);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onopen = () => this.#write(this.#hello);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#dropped();
    this.#socket = socket;
    this.#heardAt = performance.now();
  }

  #abandon() {
    clearTimeout(this.#retry);
    this.isOnline = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #dropped() {
    this.#abandon();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The jitter keeps a whole classroom from coming back in the same instant.
    this.#retry = setTimeout(() => this.#connect(), wait * (1 + Math.random() / 2));
    this.#listener.onDrop();
  }

  #checkPulse() {
    const quiet = performance.now() - this.#heardAt;
    if (this.#socket && quiet > DEAD_MS) this.#dropped();
    else if (this.isOnline && quiet > PING_MS) this.#write({ type: "ping" });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = performance.now();
    if (message.type === "pong") return;
    const command = this.#unanswered.get(message.ack ?? "");
    this.#unanswered.delete(message.ack ?? "");
    if (message.type !== "refused") {
      const isFirst = !this.isOnline;
      if (isFirst) this.#resume();
      this.#listener.onNews(message, isFirst);
    } else if (!this.isOnline && HOPELESS.includes(message.code)) {
      this.close();
      this.#listener.onHopeless(message.code);
    } else {
      this.#listener.onRefusal(message, command);
    }
  }

  #resume() {
    this.isOnline = true;
    this.#failures = 0;
    for (const [id, command] of this.#unanswered) this.#write({ ...command, id });
  }

  /** @param {object} message */
  #write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
