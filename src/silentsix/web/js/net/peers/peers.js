/** The devices that hold one link. Each guest is joined to the inviter, and to nobody else. */

import { Timers } from "../../core/clock.js";
/** @import { Clock } from "../../core/clock.js" */
/** @import { Prefs } from "../../core/prefs.js" */
/** @import { CallAudio } from "../voice-chat/call.js" */
/** @import { TopicStrategyAdapter } from "@trystero-p2p/core" */
import { Relay } from "./relay.js";

/** In one message: an inviter is sent records, and a guest replays. */
const MOST_BYTES = { inviter: 200_000, guest: 8_000_000 };
const ANNOUNCE_MS = 4000;
const PULSE_MS = 1000;
const ANSWER_MS = 4500;
const RELAY_PATIENCE_MS = 8000;
const ROUTE_PATIENCE_MS = 12_000;

/**
 * @typedef {"no_relay" | "no_route" | "no_webrtc"} LinkTrouble
 * @typedef {typeof import("../../vendor/peers.js")} Library
 *
 * @typedef {object} PeerDeps what an inviter or a guest is handed
 * @property {Clock} clock
 * @property {() => void} onChange
 * @property {Prefs} prefs
 * @property {CallAudio} audio
 * @property {boolean} hasWebRtc
 * @property {() => Promise<Library>} loadLibrary
 * @property {{relays: string[], ice: RTCIceServer[]}} servers
 */

export class Peers {
  trouble = /** @type {LinkTrouble | null} */ (null);
  /** @type {Map<string, {first: number, last: number}>} heard through a relay, and not yet joined */
  #callers = new Map();
  /** @type {Map<string, number>} when each unanswered ping was sent */
  #pings = new Map();
  #relays;
  #relayUpAt;
  #deps;
  #timers;

  /**
   * @param {string} key the link's secret
   * @param {"inviter" | "guest"} side
   * @param {Library} library
   * @param {PeerDeps} deps
   */
  constructor(key, side, { createTopicStrategy, mqtt }, deps) {
    const { clock, servers } = deps;
    this.#deps = deps;
    this.#timers = new Timers(clock);
    this.#relayUpAt = clock.now();
    this.#relays = servers.relays.map((url) => new Relay((options) => mqtt.connect(url, options)));
    const [rtcConfig, maxReceiveBytes] = [{ iceServers: servers.ice }, MOST_BYTES[side]];
    const config = { appId: "silentsix/1", password: key, rtcConfig, maxReceiveBytes };
    this.room = createTopicStrategy(this.#strategy(side))(config, key);
    this.#timers.every("pulse", PULSE_MS, () => this.#checkPulse());
    this.#timers.onWake(() => this.#reconnect());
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
    this.#timers.close();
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
    const last = this.#deps.clock.now();
    if (peer) this.#callers.set(peer, { first: last, ...this.#callers.get(peer), last });
  }

  #reconnect() {
    this.#relayUpAt = this.#deps.clock.now();
    for (const relay of this.#relays) relay.reconnect();
  }

  /** Left to itself, WebRTC takes ten seconds or more to give up on a dead route. */
  #checkPulse() {
    const now = this.#deps.clock.now();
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
    this.#deps.onChange();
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
