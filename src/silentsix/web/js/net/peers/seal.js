/**
 * Anybody can publish on a public relay, and Trystero opens a connection for every id that it hears.
 * So each message is sealed with the link's secret. The first release's are not, and are rationed.
 */

/** @import { Clock } from "../../core/clock.js" */
import { hex, unhex, utf8 } from "../bytes.js";

const LONGEST = 30_000;
const SEALED = /^\{"seal":"([0-9a-f]{64})",/;
const PEER_ID = /^[0-9A-Za-z]{20}$/;
const HMAC = { name: "HMAC", hash: "SHA-256" };
/** How many connections unsealed messages may start in a minute. */
const RATION = 24;

export class Seal {
  /** @type {Set<string>} whose messages are sealed, so that any others in their name are forged */
  #sealers = new Set();
  #ration = { until: 0, left: 0, peers: new Set() };
  #secret;
  #clock;

  /**
   * @param {string} key the link's
   * @param {Clock} clock
   */
  constructor(key, clock) {
    this.#secret = crypto.subtle.importKey("raw", utf8(key), HMAC, false, ["sign", "verify"]);
    this.#clock = clock;
  }

  /**
   * @param {string} topic
   * @param {string} text a JSON object, which it stays
   */
  async add(topic, text) {
    const rest = text.slice(1);
    const seal = await crypto.subtle.sign(HMAC, await this.#secret, utf8(topic + rest));
    return `{"seal":"${hex(seal)}",${rest}`;
  }

  /**
   * Who a message is from, unless it should be ignored.
   * @param {string} topic
   * @param {string} text
   */
  async check(topic, text) {
    const { peerId: peer, offer } = parse(text);
    // The library uses an id as the key of a plain object.
    if (typeof peer !== "string" || !PEER_ID.test(peer) || peer in {}) return null;
    const [start, seal] = text.match(SEALED) ?? [];
    if (!start) return this.#mayPassUnsealed(peer, offer) ? { peer, isSealed: false } : null;
    const signed = utf8(topic + text.slice(start.length));
    if (!(await crypto.subtle.verify(HMAC, await this.#secret, unhex(seal), signed))) return null;
    this.#sealers.add(peer);
    return { peer, isSealed: true };
  }

  /**
   * @param {string} peer
   * @param {unknown} offer
   */
  #mayPassUnsealed(peer, offer) {
    if (this.#sealers.has(peer)) return false;
    const now = this.#clock.now();
    if (now >= this.#ration.until) {
      this.#ration = { until: now + 60_000, left: RATION, peers: new Set() };
    }
    if ((offer || !this.#ration.peers.has(peer)) && this.#ration.left-- <= 0) return false;
    this.#ration.peers.add(peer);
    return true;
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return Object(text.length <= LONGEST && JSON.parse(text));
  } catch {
    return {};
  }
}
