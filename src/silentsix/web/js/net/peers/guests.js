/** What a server is to its sockets, for the guests at one table: it trusts nothing that they send. */

/** @import { Sent } from "../../core/prefs.js" */
/** @import { HostPort } from "../worker.js" */
/** @import { PeerDeps, Peers } from "./peers.js" */
/** @import { News } from "./wire.js" */
import { sleep } from "../../core/clock.js";
import { RefusedError } from "../transport.js";
import { hash, prove } from "./link.js";
import { send, wire } from "./wire.js";

const MOST_GUESTS = 12;
const TOKEN_LENGTH = 128;
const MOST_REQUESTS = 8;
const WISHES_PER_MINUTE = 60;
// Time for the reason to get there.
const LAST_WORDS_MS = 1000;

/**
 * @typedef {object} Guest
 * @property {string} peer
 * @property {ReturnType<HostPort["openSession"]> | null} session
 * @property {string} device the hash of its token
 * @property {boolean} isIn whether the table has let it in
 * @property {number[]} seats
 * @property {boolean} wantsVoice
 * @property {MediaStream | null} stream
 * @property {number[]} wishedAt
 * @property {Promise<unknown>[]} requests
 * @property {string} told
 */

export class Guests {
  /** @type {Map<string, Guest>} */
  all = new Map();
  /** @type {(guest: Guest) => Pick<News, "voice" | "voices">} */
  voicesFor = () => ({ voice: "off", voices: [] });
  onChange = () => {};
  #wire;
  #host;
  #deps;

  /**
   * @param {Sent} invitation
   * @param {Peers} peers
   * @param {HostPort} host
   * @param {PeerDeps} deps
   */
  constructor(invitation, peers, host, deps) {
    this.invitation = invitation;
    this.peers = peers;
    this.#host = host;
    this.#deps = deps;
    const { room } = peers;
    this.#wire = wire(room);
    room.onPeerJoin = (peer) => this.#greet(peer);
    room.onPeerLeave = (peer) => this.#drop(peer);
    room.onPeerStream = (stream, peer) => this.#change(this.all.get(peer), { stream });
    this.#wire.wish.onMessage = (wish, { peerId }) => this.#grant(this.all.get(peerId), wish);
    // The host holds these to its limits of size and rate.
    this.#wire.table.onMessage = (text, { peerId }) =>
      this.all.get(peerId)?.session?.write(typeof text === "string" ? text : "");
    this.#wire.request.onRequest = (body, { peerId, metadata }) =>
      this.#queue(this.all.get(peerId), metadata, body).then(
        (answer) => ({ answer }),
        ({ code = "malformed", message, detail = null }) => ({
          refusal: { code, message, detail },
        }),
      );
  }

  /**
   * @param {Guest} guest
   * @param {Partial<News>} [more]
   */
  tell(guest, more) {
    const news = {
      inviter: this.#deps.prefs.me,
      key: this.invitation.key,
      ...this.voicesFor(guest),
      ...more,
    };
    if (guest.told === JSON.stringify(news)) return;
    guest.told = JSON.stringify(news);
    send(this.#wire.news, guest.peer, news);
  }

  /** @param {string | null} [key] the link that takes this one's place, for those with a seat */
  async close(key) {
    for (const guest of this.all.values()) {
      if (key !== undefined) this.tell(guest, { key: guest.seats.length ? key : null });
      guest.session?.close();
    }
    this.all.clear();
    this.peers.room.onPeerJoin = null;
    if (key !== undefined) await sleep(this.#deps.clock, LAST_WORDS_MS);
    await this.peers.close();
  }

  /** @param {string} peer */
  async #greet(peer) {
    const proof = await prove(this.invitation, this.peers.fingerprint(peer, "localDescription"));
    if (this.all.size >= MOST_GUESTS) return this.peers.cut(peer);
    if (!(peer in this.peers.room.getPeers())) return;
    this.#drop(peer);
    const outside = { session: null, device: "", isIn: false, seats: [], told: "" };
    const guest = { peer, ...outside, wantsVoice: false, stream: null, wishedAt: [], requests: [] };
    this.all.set(peer, guest);
    this.tell(guest, { proof });
  }

  /** @param {string} peer */
  #drop(peer) {
    this.all.get(peer)?.session?.close();
    if (this.all.delete(peer)) this.onChange();
  }

  /**
   * @param {Guest | undefined} guest
   * @param {any} wish
   */
  #grant(guest, wish) {
    if (!guest) return;
    const now = this.#deps.clock.now();
    guest.wishedAt = [now, ...guest.wishedAt.filter((time) => now - time < 60_000)];
    if (guest.wishedAt.length > WISHES_PER_MINUTE) return this.#sendAway(guest);
    if (typeof wish?.voice === "boolean") return this.#change(guest, { wantsVoice: wish.voice });
    guest.session?.close();
    const session = typeof wish?.open === "string" ? this.#open(guest, wish.open) : null;
    this.#change(guest, { session, device: "", isIn: false, seats: [] });
  }

  /**
   * @param {Guest} guest
   * @param {string} token
   */
  #open(guest, token) {
    /** @param {string} text */
    const pass = (text) => {
      send(this.#wire.table, guest.peer, text);
      const { type, you } = JSON.parse(text);
      if (type !== "update" && type !== "outside") return;
      this.#change(guest, { isIn: type === "update", seats: you?.seats ?? [] });
    };
    const session = this.#host.openSession(true, pass, () => this.#sendAway(guest));
    // The table is the invitation's: a guest has no say in that.
    session.write(JSON.stringify({ type: "hello", token, table: this.invitation.code }));
    hash(token).then((device) => guest.session === session && this.#change(guest, { device }));
    return session;
  }

  /** @param {Guest} guest */
  #sendAway({ peer }) {
    this.#drop(peer);
    this.#deps.clock.after(LAST_WORDS_MS, () => this.all.has(peer) || this.peers.cut(peer));
  }

  /**
   * @param {Guest | undefined} guest
   * @param {Partial<Guest>} changes
   */
  #change(guest, changes) {
    if (!guest) return;
    Object.assign(guest, changes);
    this.onChange();
    this.tell(guest);
  }

  /**
   * One at a time, so that others' moves get in between.
   * @param {Guest | undefined} guest
   * @param {any} request
   * @param {unknown} body
   */
  async #queue(guest, request, body) {
    if (!guest || guest.requests.length >= MOST_REQUESTS) throw new RefusedError({ code: "busy" });
    const answer = Promise.allSettled(guest.requests).then(() => this.#answer(request, body));
    guest.requests.push(answer);
    return answer.finally(() => guest.requests.shift());
  }

  /**
   * @param {any[]} request
   * @param {unknown} body
   */
  #answer([token, name, first, second], body) {
    if (typeof token !== "string" || token.length > TOKEN_LENGTH) throw new TypeError("No token");
    const record = body instanceof Uint8Array ? new Blob([new Uint8Array(body)]) : "";
    if (name === "home") return this.#host.ask(token, [name]);
    if (name === "record") return this.#host.ask(token, [name, this.invitation.code, first]);
    if (name === "replay") return this.#host.ask(token, [name, first], record);
    if (name === "chances") return this.#host.ask(token, [name, first, second], record);
    throw new RefusedError({ code: "not_found" });
  }
}
