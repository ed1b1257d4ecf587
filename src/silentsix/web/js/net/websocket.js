/** A WebSocket to the server that notices when it has died, and opens again. */

/** @import { Clock } from "../core/clock.js" */
/** @import { ClientMessage, ServerMessage } from "../core/protocol.js" */
/** @import { ChannelEvents } from "./connection.js" */
import { Timers } from "../core/clock.js";

const OPEN = 1;
const PING_MS = 4000;
const ANSWER_MS = 5000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];

export class WebSocketChannel {
  #socket = /** @type {WebSocket | null} */ (null);
  #failures = 0;
  #heardAt = 0;
  /** @type {number | null} when a ping, or the opening, began to wait for an answer */
  #askedAt = null;
  #events;
  #clock;
  #timers;
  #open;

  /**
   * @param {ChannelEvents} events
   * @param {Clock} clock
   * @param {() => WebSocket} open
   */
  constructor(events, clock, open) {
    this.#events = events;
    this.#clock = clock;
    this.#open = open;
    this.#timers = new Timers(clock);
    this.#timers.every("pulse", PING_MS / 2, () => this.#checkPulse());
    // After a screen lock, a socket can look open and be dead. A new one settles the question.
    this.#timers.onWake(() => this.#connect());
    this.#connect();
  }

  /** @param {ClientMessage} message */
  write(message) {
    if (this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#timers.close();
    this.#abandon();
  }

  #connect() {
    this.#abandon();
    const socket = this.#open();
    socket.onopen = this.#events.onOpen;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#dropped();
    this.#socket = socket;
    this.#askedAt = this.#clock.now() + PING_MS;
  }

  #abandon() {
    this.#timers.cancel("retry");
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #dropped() {
    this.#abandon();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The jitter keeps a whole classroom from coming back in the same instant.
    this.#timers.after("retry", wait * (1 + Math.random() / 2), () => this.#connect());
    this.#events.onDrop();
  }

  /** Only an unanswered ping counts: in a hidden tab, this may run just once a minute. */
  #checkPulse() {
    const now = this.#clock.now();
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
    this.#heardAt = this.#clock.now();
    this.#askedAt = null;
    if (message.type !== "refused") this.#failures = 0;
    if (message.type !== "pong") this.#events.onMessage(message);
  }
}
