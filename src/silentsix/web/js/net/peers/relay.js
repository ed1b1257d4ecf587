/** An MQTT broker, through which two devices find each other. No game passes through it. */

/** @import { Clock } from "../../core/clock.js" */
import { Timers } from "../../core/clock.js";

const OPTIONS = {
  keepalive: 15,
  connectTimeout: 8000,
  reconnectPeriod: 0,
  resubscribe: false,
  queueQoSZero: false,
  // The other kind starts a worker from a blob, which the page's policy forbids.
  timerVariant: "native",
};
/** These are other people's free servers, so each refusal lengthens the wait. */
const RETRY = { firstMs: 1000, growth: 1.6, longestMs: 120_000 };
/** A connection that ends sooner was a refusal too. */
const STEADY_MS = 30_000;

export class Relay {
  /** @type {Map<string, (text: string) => void>} */
  #topics = new Map();
  #announcement = /** @type {[topic: string, text: string] | null} */ (null);
  #client = /** @type {any} */ (null);
  #waitMs = RETRY.firstMs;
  #connect;
  #timers;

  /**
   * @param {(options: object) => any} connect gives a client of MQTT.js
   * @param {Clock} clock
   */
  constructor(connect, clock) {
    this.#connect = connect;
    this.#timers = new Timers(clock);
    this.reconnect();
  }

  get isUp() {
    return Boolean(this.#client?.connected);
  }

  /** After a sleep or a change of network, a socket can look open and be dead. */
  reconnect() {
    this.close();
    const client = this.#connect({ ...OPTIONS });
    const retry = () => {
      if (client !== this.#client) return;
      this.close();
      this.#timers.after("retry", this.#waitMs * (1 + Math.random() / 4), () => this.reconnect());
      this.#waitMs = Math.min(this.#waitMs * RETRY.growth, RETRY.longestMs);
    };
    client.on("error", retry);
    client.on("close", retry);
    client.on("message", (/** @type {string} */ topic, /** @type {unknown} */ bytes) =>
      this.#topics.get(topic)?.(String(bytes)),
    );
    client.on("connect", () => {
      if (client !== this.#client) return;
      this.#timers.after("steady", STEADY_MS, () => {
        this.#waitMs = RETRY.firstMs;
      });
      for (const topic of this.#topics.keys()) client.subscribe(topic);
      if (this.#announcement) this.publish(...this.#announcement, true);
    });
    this.#client = client;
  }

  /**
   * @param {string} topic
   * @param {(text: string) => void} onText
   */
  subscribe(topic, onText) {
    this.#topics.set(topic, onText);
    if (this.isUp) this.#client.subscribe(topic);
  }

  /**
   * @param {string} topic
   * @param {string} text
   * @param {boolean} isAnnouncement if so, it is said again on each new connection
   */
  publish(topic, text, isAnnouncement) {
    if (isAnnouncement) this.#announcement = [topic, text];
    if (this.isUp) this.#client.publish(topic, text);
  }

  close() {
    const client = this.#client;
    this.#client = null;
    this.#timers.close();
    client?.end(true);
  }
}
