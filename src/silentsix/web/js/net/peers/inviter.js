/** This device's invitations. Only that of the table last opened is listened for. */

/** @import { Transport } from "../transport.js" */
/** @import { HostPort } from "../worker.js" */
/** @import { PeerDeps } from "./peers.js" */
import { RefusedError } from "../transport.js";
import { Mixer } from "../voice-chat/mixer.js";
import { Guests } from "./guests.js";
import { idOf, keep, newInvitation, newKey } from "./link.js";
import { Peers } from "./peers.js";

export class Inviter {
  /** @type {{guests: Guests, mixer: Mixer, qr: (text: string) => string} | null} */
  #serving = null;
  #openCode = "";
  #ownSeats = /** @type {number[]} */ ([]);
  #host;
  #deps;

  /**
   * @param {HostPort} host
   * @param {PeerDeps & {address: string, onError: (error: {code: string}) => void}} deps
   */
  constructor(host, deps) {
    this.#host = host;
    this.#deps = deps;
  }

  /** @type {(local: Transport) => Transport} this device's own, with guests let in to its tables */
  extend = (local) => ({
    ...local,
    inviter: this,
    call: () => this.#serving?.mixer ?? null,
    removeTable: (code) => local.removeTable(code).then(() => this.withdraw(code)),
    connect: (code, token, receiver) => {
      this.#atTable(code);
      return local.connect(code, token, {
        ...receiver,
        onState: (state, isFirst) => {
          this.#ownSeats = state.type === "update" ? state.you.seats : [];
          receiver.onState(state, isFirst);
        },
      });
    },
  });

  /** @param {string} code */
  invitation(code) {
    if (this.#serving?.guests.invitation.code !== code) return null;
    const [{ guests, qr }, { address, prefs }] = [this.#serving, this.#deps];
    const url = `${address}#/table/${guests.invitation.key}/${prefs.me.animal}`;
    return { url, qr: qr(url), trouble: guests.peers.trouble };
  }

  /** @param {string} code makes a link to it, in place of any before */
  async invite(code) {
    const { hasWebRtc, prefs, clock } = this.#deps;
    if (!hasWebRtc) throw new RefusedError({ code: "no_webrtc" });
    const known = this.#sentFor(code);
    const fresh = known ? { ...known, key: newKey(idOf(known.key)) } : await newInvitation(code);
    keep(prefs, "sent", fresh.key, { ...fresh, time: clock.date() });
    if (known) this.#stop(fresh.key);
    await this.#atTable(code);
  }

  /** @param {string} code */
  withdraw(code) {
    const known = this.#sentFor(code);
    if (this.#serving?.guests.invitation.code === code) this.#stop(null);
    if (known) keep(this.#deps.prefs, "sent", known.key);
  }

  /** @param {string} key perhaps of a link that this device sent, which leads back to its table */
  ownTable(key) {
    return this.#deps.prefs.sent.find((each) => idOf(each.key) === idOf(key))?.code;
  }

  /** @param {string} code the table that this device has just opened */
  async #atTable(code) {
    this.#openCode = code;
    if (this.#serving && this.#serving.guests.invitation.code !== code) this.#stop();
    if (!this.#sentFor(code)) return;
    try {
      // The role passes on when a host steps out, but nobody may lock them out of their own device.
      await this.#host.json(["take_over", code]);
      await this.#start(code);
    } catch (error) {
      this.#deps.onError({ code: Object(error).code ?? "offline" });
    }
  }

  /** @param {string} code */
  async #start(code) {
    const [library, deps] = [await this.#deps.loadLibrary(), this.#deps];
    const invitation = this.#sentFor(code);
    if (this.#serving || !invitation || this.#openCode !== code) return;
    const peers = new Peers(invitation.key, "inviter", library, deps);
    const guests = new Guests(invitation, peers, this.#host, deps);
    let drawn = { url: "", qr: "" };
    /** @param {string} url */
    const qr = (url) => {
      if (url !== drawn.url) drawn = { url, qr: library.qrCode(url, { border: 2 }) };
      return `data:image/svg+xml,${encodeURIComponent(drawn.qr)}`;
    };
    this.#serving = { guests, mixer: new Mixer(guests, () => this.#ownSeats, deps), qr };
    deps.onChange();
  }

  /** @param {string | null} [key] */
  #stop(key) {
    this.#serving?.guests.close(key);
    this.#serving?.mixer.switchOff();
    this.#serving = null;
  }

  /** @param {string} code */
  #sentFor(code) {
    return this.#deps.prefs.sent.find((each) => each.code === code);
  }
}
