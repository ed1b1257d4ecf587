/** The devices that hold one link. Each guest is joined to the inviter, and to nobody else. */

/** @import { TopicStrategyAdapter } from "@trystero-p2p/core" */
import { createTopicStrategy } from "../vendor/peers.js";
import { Relay } from "./relay.js";
import { SERVERS } from "./servers.js";

const ANNOUNCE_MS = 4000;
const PULSE_MS = 1000;
const ANSWER_MS = 4500;
const RELAY_PATIENCE_MS = 8000;
const ROUTE_PATIENCE_MS = 12_000;

/** @typedef {"no_relay" | "no_route" | "no_webrtc"} Trouble */

export class Peers {
  /** @type {Trouble | null} */
  trouble = null;
  #relays = SERVERS.relays.map((url) => new Relay(url));
  #relayUpAt = performance.now();
  /** @type {Map<string, {first: number, last: number}>} heard through a relay, and not yet joined */
  #callers = new Map();
  /** @type {Map<string, number>} when each unanswered ping was sent */
  #pings = new Map();
  #pulse = setInterval(() => this.#checkPulse(), PULSE_MS);
  #closing = new AbortController();
  #onTrouble;

  /**
   * @param {string} key the link's secret
   * @param {"inviter" | "guest"} side
   * @param {number} maxReceiveBytes
   * @param {() => void} onTrouble called when `trouble` changes
   */
  constructor(key, side, maxReceiveBytes, onTrouble) {
    const rtcConfig = { iceServers: SERVERS.ice };
    const config = { appId: "silentsix/1", password: key, rtcConfig, maxReceiveBytes };
    this.room = createTopicStrategy(this.#strategy(side))(config, key);
    this.#onTrouble = onTrouble;
    const wake = () => document.hidden || this.#reconnect();
    document.addEventListener("visibilitychange", wake, { signal: this.#closing.signal });
    addEventListener("online", wake, { signal: this.#closing.signal });
  }

  /**
   * The DTLS fingerprint, which nobody but that end of the connection can have.
   * @param {string} peer
   * @param {"localDescription" | "remoteDescription"} end
   */
  fingerprint(peer, end) {
    const lines = this.room.getPeers()[peer]?.[end]?.sdp.match(/^a=fingerprint:.*$/gim);
    return [...new Set(lines?.map((line) => line.trim().toLowerCase()))].join();
  }

  /** @param {string} peer */
  cut(peer) {
    const connection = this.room.getPeers()[peer];
    connection?.close();
    // A connection tells nobody of its own closing.
    connection?.dispatchEvent(new Event("connectionstatechange"));
  }

  async close() {
    this.#closing.abort();
    clearInterval(this.#pulse);
    const connections = Object.values(this.room.getPeers());
    await this.room.leave();
    for (const each of [...connections, ...this.#relays]) each.close();
  }

  /**
   * Trystero's own MQTT strategy joins everybody to everybody. Here each side announces itself
   * under its own topic and listens to the other's, so guests never learn each other's addresses.
   * @param {"inviter" | "guest"} side
   * @returns {TopicStrategyAdapter<Relay>}
   */
  #strategy(side) {
    const other = side === "guest" ? "inviter" : "guest";
    return {
      steadyAnnounceIntervalMs: ANNOUNCE_MS,
      init: () => this.#relays,
      subscribeTopic: (relay, topic, onMessage, { kind }) =>
        relay.subscribe(kind === "root" ? `${topic}/${other}` : topic, (text) => {
          this.#heard(text);
          onMessage(topic, text);
        }),
      publishTopic(relay, topic, message, { kind }) {
        const isAnnouncement = kind === "announce";
        relay.publish(isAnnouncement ? `${topic}/${side}` : topic, String(message), isAnnouncement);
      },
    };
  }

  /** @param {string} text */
  #heard(text) {
    const peer = text.match(/"peerId":"(\w{1,40})"/)?.[1];
    const last = performance.now();
    if (peer) this.#callers.set(peer, { first: last, ...this.#callers.get(peer), last });
  }

  #reconnect() {
    this.#relayUpAt = performance.now();
    for (const relay of this.#relays) relay.reconnect();
  }

  /** Left to itself, WebRTC takes ten seconds or more to give up on a dead route. */
  #checkPulse() {
    const now = performance.now();
    const joined = Object.keys(this.room.getPeers());
    for (const peer of joined) {
      this.#callers.delete(peer);
      const askedAt = this.#pings.get(peer);
      const forget = () => this.#pings.delete(peer);
      if (askedAt === undefined) {
        this.#pings.set(peer, now);
        this.room.ping(peer).then(forget, forget);
      } else if (now - askedAt > ANSWER_MS) {
        this.cut(peer);
        this.#reconnect();
      }
    }
    const trouble = this.#findTrouble(now);
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#onTrouble();
  }

  /** @param {number} now */
  #findTrouble(now) {
    if (this.#relays.some((relay) => relay.isUp)) this.#relayUpAt = now;
    if (now - this.#relayUpAt > RELAY_PATIENCE_MS) return "no_relay";
    for (const [peer, { first, last }] of this.#callers) {
      if (now - last > 2 * ANNOUNCE_MS) this.#callers.delete(peer);
      else if (last - first > ROUTE_PATIENCE_MS - ANNOUNCE_MS) return "no_route";
    }
    return null;
  }
}
