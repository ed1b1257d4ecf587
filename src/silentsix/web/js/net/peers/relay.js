/** An MQTT broker, through which two devices find each other. No game passes through it. */

const OPTIONS = {
  keepalive: 15,
  connectTimeout: 8000,
  reconnectPeriod: 1500,
  reconnectOnConnackError: true,
  resubscribe: false,
  queueQoSZero: false,
  // The other kind starts a worker from a blob, which the page's policy forbids.
  timerVariant: "native",
};

export class Relay {
  /** @type {Map<string, (text: string) => void>} */
  #topics = new Map();
  #announcement = /** @type {[topic: string, text: string] | null} */ (null);
  /** @type {any} */
  #client;
  #connect;

  /** @param {(options: object) => any} connect gives a client of MQTT.js */
  constructor(connect) {
    this.#connect = connect;
    this.reconnect();
  }

  get isUp() {
    return Boolean(this.#client?.connected);
  }

  /** After a sleep or a change of network, a socket can look open and be dead. */
  reconnect() {
    this.close();
    const client = this.#connect({ ...OPTIONS });
    client.on("error", () => {}); // It tries again by itself.
    client.on("message", (/** @type {string} */ topic, /** @type {unknown} */ bytes) =>
      this.#topics.get(topic)?.(String(bytes)),
    );
    client.on("connect", () => {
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
    if (this.isUp) this.#client?.subscribe(topic);
    return () => void this.#topics.delete(topic);
  }

  /**
   * @param {string} topic
   * @param {string} text
   * @param {boolean} isAnnouncement if so, it is said again on each new connection
   */
  publish(topic, text, isAnnouncement) {
    if (isAnnouncement) this.#announcement = [topic, text];
    if (this.isUp) this.#client?.publish(topic, text);
  }

  close() {
    this.#client?.end(true);
  }
}
