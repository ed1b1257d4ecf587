/** A WebSocket to the server that notices when it has died, and opens again. */

/** @import { ClientMessage, ServerMessage } from "../protocol.js" */
/** @import { ChannelEvents } from "./connection.js" */

const PING_MS = 4000;
const DEAD_MS = 9000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];

export class WebSocketChannel {
  /** @type {WebSocket | null} */
  #socket = null;
  #closing = new AbortController();
  #failures = 0;
  #heardAt = 0;
  #retry = 0;
  #heartbeat = setInterval(() => this.#checkPulse(), PING_MS / 2);
  #events;

  /** @param {ChannelEvents} events */
  constructor(events) {
    this.#events = events;
    // After a screen lock, a socket can look open and be dead. A new one settles the question.
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal: this.#closing.signal });
    window.addEventListener("online", wake, { signal: this.#closing.signal });
    this.#connect();
  }

  /** @param {ClientMessage} message */
  write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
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
    socket.onopen = this.#events.onOpen;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#dropped();
    this.#socket = socket;
    this.#heardAt = performance.now();
  }

  #abandon() {
    clearTimeout(this.#retry);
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
    this.#events.onDrop();
  }

  #checkPulse() {
    const quiet = performance.now() - this.#heardAt;
    if (this.#socket && quiet > DEAD_MS) this.#dropped();
    else if (quiet > PING_MS) this.write({ type: "ping" });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = performance.now();
    if (message.type !== "refused") this.#failures = 0;
    if (message.type !== "pong") this.#events.onMessage(message);
  }
}
