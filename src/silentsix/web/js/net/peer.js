/** A guest's transport: to the host on the inviter's device. The link's key is the table's code. */

/** @import { Visit } from "../core/prefs.js" */
/** @import { Channel, ChannelEvents } from "./connection.js" */
/** @import { PeerDeps } from "./peers/peers.js" */
/** @import { News, Wish } from "./peers/wire.js" */
/** @import { Transport } from "./transport.js" */
import { sleep } from "../core/clock.js";
import { ANIMALS } from "../core/prefs.js";
import { Connection } from "./connection.js";
import { guestToken, idOf, isKey, isProved, keep } from "./peers/link.js";
import { Peers } from "./peers/peers.js";
import { send, wire } from "./peers/wire.js";
import { RefusedError } from "./transport.js";
import { GuestCall } from "./voice-chat/call.js";

const REQUEST_MS = 30_000;

/** @implements {Transport} */
export class PeerTransport {
  #link = /** @type {{peers: Peers, wire: ReturnType<typeof wire>} | null} */ (null);
  /** The inviter's id as a peer, once it has proved who it is. */
  #peer = "";
  /** @type {{token: Promise<string>, events: ChannelEvents, onClosed: () => void} | null} */
  #channel = null;
  #isClosed = false;
  #call;
  #deps;
  /** @type {Visit} */
  #visit;

  /**
   * @param {string} key
   * @param {string | undefined} animal the inviter's, as the link has it
   * @param {PeerDeps} deps
   */
  constructor(key, animal, deps) {
    this.#deps = deps;
    this.#call = new GuestCall((wish) => this.#wish(wish), deps);
    const known = deps.prefs.visits.find((each) => idOf(each.key) === idOf(key));
    const visit = { key, former: [], inviter: player({ animal }), time: 0, ...known };
    this.key = key;
    this.#visit = visit.former.includes(key) ? visit : movedTo(visit, key);
    this.#join();
  }

  home = async () => {
    const home = await this.#json(["home"]);
    for (const game of home.finished) game.code = this.key;
    return home;
  };
  newTable = () => Promise.reject(new RefusedError({ code: "host_only" }));
  removeTable = this.newTable;
  /** @type {Transport["record"]} */
  record = async (_, number) => new Blob([await this.#request(["record", number])]);
  /** @type {Transport["replay"]} */
  replay = (record, round) => this.#json(["replay", round], record);
  /** @type {Transport["chances"]} */
  chances = (record, round, movesMade) => this.#json(["chances", round, movesMade], record);
  call = () => this.#call;

  absence = () => {
    if (this.#peer) return null;
    const trouble = this.#deps.hasWebRtc ? (this.#link?.peers.trouble ?? null) : "no_webrtc";
    return { inviter: this.#visit.inviter, trouble };
  };

  /** @type {Transport["connect"]} */
  connect = (code, token, receiver) =>
    new Connection(code, token, receiver, (events) =>
      this.#openChannel(token, events, () => receiver.onFatal("link_withdrawn")),
    );

  close() {
    this.#isClosed = true;
    this.#call.switchOff();
    this.#leave();
  }

  /**
   * @param {string} token
   * @param {ChannelEvents} events
   * @param {() => void} onClosed
   * @returns {Channel}
   */
  #openChannel(token, events, onClosed) {
    const channel = { token: guestToken(this.key, token), events, onClosed };
    this.#channel = channel;
    queueMicrotask(() => (this.#visit.isWithdrawn ? onClosed() : this.#peer && events.onOpen()));
    return {
      write: async (message) => {
        const open = await channel.token;
        if (message.type === "hello") this.#wish({ open });
        else if (this.#link && this.#peer) {
          send(this.#link.wire.table, this.#peer, JSON.stringify(message));
        }
      },
      close: async () => {
        this.#channel = null;
        await channel.token; // Behind whatever was written.
        if (!this.#channel) this.#wish({ close: true });
      },
    };
  }

  /** @param {Wish} wish */
  #wish(wish) {
    if (this.#link && this.#peer) send(this.#link.wire.wish, this.#peer, wish);
  }

  async #join() {
    if (this.#visit.isWithdrawn || this.absence()?.trouble) return;
    const library = await this.#deps.loadLibrary();
    if (this.#isClosed) return;
    const peers = new Peers(this.#visit.key, "guest", library, this.#deps);
    const link = { peers, wire: wire(peers.room) };
    this.#link = link;
    let heard = Promise.resolve();
    link.wire.news.onMessage = (news, { peerId }) => {
      // In order, though the first takes a moment to check.
      const hear = () => this.#hear(peers, peerId, /** @type {News} */ (news));
      heard = heard.then(hear).catch(() => peers.cut(peerId));
    };
    link.wire.table.onMessage = (text, { peerId }) => {
      if (peerId !== this.#peer || link !== this.#link) return;
      const message = JSON.parse(String(text));
      if (message.table) message.table.code = this.key;
      this.#channel?.events.onMessage(message);
    };
    peers.room.onPeerStream = (stream, peer) => peer === this.#peer && this.#call.receive(stream);
    peers.room.onPeerLeave = (peer) => peer === this.#peer && link === this.#link && this.#drop();
  }

  /**
   * @param {Peers} peers
   * @param {string} peer
   * @param {News} news
   */
  async #hear(peers, peer, news) {
    if (peer !== this.#peer) {
      const fingerprint = peers.fingerprint(peer, "remoteDescription");
      if (!news.proof || !(await isProved(this.key, news.proof, fingerprint))) throw new Error();
      if (peers !== this.#link?.peers || !(peer in peers.room.getPeers())) return;
      if (this.#peer) this.#drop();
      this.#peer = peer;
      this.#channel?.events.onOpen();
      this.#call.attach((stream) => peers.room.addStream(stream, { target: peer }));
    }
    const { key, inviter } = news;
    if (key === null || !isKey(key)) return this.#withdrawn();
    const before = this.#visit;
    const named = { ...before, inviter: player(inviter) };
    this.#visit = movedTo(named, idOf(key) === idOf(this.key) ? key : before.key);
    if (news.proof || JSON.stringify(this.#visit) !== JSON.stringify(before)) {
      keep(this.#deps.prefs, "visits", this.key, { ...this.#visit, time: this.#deps.clock.date() });
    }
    this.#call.follow(news);
    if (this.#visit.key === before.key) return;
    this.#leave();
    this.#join();
  }

  #withdrawn() {
    this.#visit = { ...this.#visit, isWithdrawn: true };
    keep(this.#deps.prefs, "visits", this.key, this.#visit);
    this.close();
    this.#channel?.onClosed();
  }

  #drop() {
    this.#peer = "";
    this.#call.attach(null);
    this.#channel?.events.onDrop();
  }

  #leave() {
    const link = this.#link;
    // After whatever was written last, such as a `leave`.
    this.#deps.clock.after(0, () => {
      link?.peers.close();
      if (link !== this.#link) return;
      this.#link = null;
      this.#drop();
    });
  }

  /**
   * @param {(string | number)[]} request
   * @param {Blob} [body]
   */
  async #json(request, body) {
    return JSON.parse(await this.#request(request, body));
  }

  /**
   * @param {(string | number)[]} request
   * @param {Blob | string} body
   * @returns {Promise<string>}
   */
  async #request(request, body = "") {
    const metadata = [await guestToken(this.key, this.#deps.prefs.token), ...request];
    // After a reload, the inviter has yet to be found.
    for (let waited = 0; !this.#peer && waited < REQUEST_MS; waited += 100) {
      await sleep(this.#deps.clock, 100);
    }
    const options = { target: this.#peer, metadata, timeoutMs: REQUEST_MS };
    /** @type {any} */
    const reply = await this.#link?.wire.request
      .request(body, options)
      .catch(({ kind }) => kind === "rejected" && { refusal: { code: "too_large" } });
    if (!reply || reply.refusal) throw new RefusedError(reply?.refusal ?? { code: "offline" });
    return String(reply.answer);
  }
}

/**
 * @param {Visit} visit
 * @param {string} key
 */
function movedTo(visit, key) {
  if (key === visit.key) return visit;
  return { ...visit, key, former: [...visit.former, visit.key], isWithdrawn: false };
}

/** @param {{animal?: string, name?: string}} said by a link or another device */
function player({ animal = "", name = "" }) {
  return {
    animal: ANIMALS.includes(animal) ? animal : ANIMALS[0],
    name: String(name).slice(0, 48),
  };
}
