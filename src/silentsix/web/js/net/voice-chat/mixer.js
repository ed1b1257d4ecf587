/**
 * The inviter's end of voice chat. Every voice passes through here, so a guest who is muted, or
 * was never let in, cannot get round that. Each guest is sent the sum of all but their own.
 */

import { keep } from "../peers/link.js";
/** @import { PeerDeps } from "../peers/peers.js" */
/** @import { Caller, Line } from "./call.js" */
/** @import { Guest, Guests } from "../peers/guests.js" */
import { Call } from "./call.js";

const MAY_HEAR = ["in", "muted"];
const SPEAKING_HOLD_MS = 400;

export class Mixer extends Call {
  /** @type {Map<MediaStream, Line>} */
  #inputs = new Map();
  /** @type {Map<Guest, MediaStreamAudioDestinationNode>} */
  #outputs = new Map();
  /** @type {WeakMap<MediaStream, number>} */
  #spokeAt = new WeakMap();
  #guests;
  #ownSeats;

  /**
   * @param {Guests} guests
   * @param {() => number[]} ownSeats
   * @param {PeerDeps} deps
   */
  constructor(guests, ownSeats, deps) {
    super(deps);
    this.#ownSeats = ownSeats;
    this.#guests = guests;
    guests.onChange = () => this.#route();
    guests.voicesFor = (guest) => ({
      voice: this.#stateOf(guest),
      voices: this.callers
        .filter(({ state }) => guest.isIn && MAY_HEAR.includes(state))
        .map(({ peer, ...voice }) => voice),
    });
  }

  /** @type {Call["decide"]} */
  decide = (peer, state) => {
    const { all, invitation } = this.#guests;
    const device = all.get(peer)?.device;
    if (device) invitation.voices[device] = state;
    keep(this.deps.prefs, "sent", invitation.key, invitation);
    this.refresh();
  };

  refresh() {
    if (this.context) this.state = "in";
    this.#route();
    super.refresh();
  }

  measure() {
    super.measure();
    for (const [stream, line] of this.#inputs) {
      if (line.isSounding) this.#spokeAt.set(stream, this.deps.clock.now());
    }
    this.#list();
  }

  /** @param {Guest} guest */
  #stateOf({ wantsVoice, isIn, device }) {
    if (!wantsVoice || !isIn) return "off";
    const decided = this.#guests.invitation.voices[device];
    return decided === "out" || (decided && this.context) ? decided : "waiting";
  }

  #route() {
    const { context, microphone } = this;
    const guests = [...this.#guests.all.values()];
    const far = guests.flatMap((g) => (this.#stateOf(g) === "in" && g.stream ? [g.stream] : []));
    const heard = microphone ? [microphone, ...far] : far;
    for (const [stream, line] of this.#inputs) {
      if (heard.includes(stream)) continue;
      line.close();
      this.#inputs.delete(stream);
    }
    for (const stream of heard) {
      if (!context || this.#inputs.has(stream)) continue;
      this.#inputs.set(stream, this.deps.audio.newLine(context, stream));
    }
    this.far = [...this.#inputs.values()].filter((line) => line.stream !== microphone);
    for (const guest of new Set([...guests, ...this.#outputs.keys()])) this.#mixFor(guest);
    this.#list();
  }

  /** @param {Guest} guest */
  #mixFor(guest) {
    const { context } = this;
    const { all, peers } = this.#guests;
    const mayHear = all.get(guest.peer) === guest && MAY_HEAR.includes(this.#stateOf(guest));
    let output = this.#outputs.get(guest);
    if (!context || !mayHear) {
      output?.stream.getTracks()[0].stop();
      this.#outputs.delete(guest);
      return;
    }
    if (!output) {
      output = context.createMediaStreamDestination();
      this.#outputs.set(guest, output);
      peers.room.addStream(output.stream, { target: guest.peer });
    }
    // Connecting twice is connecting once.
    for (const [stream, line] of this.#inputs) {
      if (stream !== guest.stream) line.source.connect(output);
    }
  }

  #list() {
    const guests = [...this.#guests.all.values()];
    const [{ state, microphone }, now] = [this, this.deps.clock.now()];
    const everybody = [
      { seats: this.#ownSeats(), state, stream: microphone, peer: undefined },
      ...guests.map((guest) => ({ ...guest, state: this.#stateOf(guest) })),
    ];
    const voices = everybody.flatMap(({ seats, state, stream, peer }) => {
      const quietFor = now - ((stream && this.#spokeAt.get(stream)) ?? -Infinity);
      const isSpeaking = state === "in" && quietFor < SPEAKING_HOLD_MS;
      return state === "off" ? [] : [/** @type {Caller} */ ({ seats, state, isSpeaking, peer })];
    });
    if (JSON.stringify(voices) === JSON.stringify(this.callers)) return;
    this.callers = voices;
    for (const guest of guests) this.#guests.tell(guest);
    this.deps.onChange();
  }
}
