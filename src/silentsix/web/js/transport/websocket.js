/** A WebSocket to the server that notices when it has died, and opens again. */

/** @import { ClientMessage, ServerMessage } from "../protocol.js" */
/** @import { ChannelEvents } from "./connection.js" */

const PING_MS = 4000;
const ANSWER_MS = 5000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];

export class WebSocketChannel {
  /** @type {WebSocket | null} */
  #socket = null;
  #closing = new AbortController();
  #failures = 0;
  #heardAt = 0;
  /** @type {number | null} when a ping, or the opening, began to wait for an answer */
  #askedAt = null;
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
    this.#askedAt = performance.now() + PING_MS;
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

  /** Only an unanswered ping counts: in a hidden tab, this may run just once a minute. */
  #checkPulse() {
    const now = performance.now();
    if (!this.#socket) return;
    if (this.#askedAt !== null) {
      if (now - this.#askedAt > ANSWER_MS) this.#dropped();
    } else if (now - this.#heardAt > PING_MS) {
      this.#askedAt = now;
      this.write({ type: "ping" });
    }
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = performance.now();
    this.#askedAt = null;
    if (message.type !== "refused") this.#failures = 0;
    if (message.type !== "pong") this.#events.onMessage(message);
  }
}
