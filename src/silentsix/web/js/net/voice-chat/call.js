/** One device's end of voice chat: its microphone, and what it plays of the others. */

/** @import { PeerDeps } from "../peers/peers.js" */
/** @import { News, Wish } from "../peers/wire.js" */
import { Timers } from "../../core/clock.js";

const METER_MS = 50;
/** From the meter, out of the loudspeaker, round the room and back into the microphone. */
const ECHO_MS = 400;

/**
 * A device that has voices switched on. It hears once it is "in", and "muted" is not heard.
 * @typedef {{state: "waiting" | "in" | "muted" | "out", seats: number[], isSpeaking: boolean, peer?: string}} Caller
 *
 * @typedef {{stream: MediaStream, source: AudioNode, readonly isSounding: boolean, isAloud: boolean, close: () => void}} Line
 *
 * @typedef {object} CallAudio
 * @property {() => AudioContext} newContext
 * @property {(context: AudioContext, stream: MediaStream) => Line} newLine
 * @property {(signal: AbortSignal) => Promise<MediaStream>} microphone
 * @property {(from: number, to: number) => void} excuse notes that the loudspeaker had a voice
 */

export class Call {
  state = /** @type {Caller["state"] | "off"} */ ("off");
  isMuted = false;
  /** While this device listens for its own player's shout, which a far one would drown. */
  holdsFarVoices = false;
  callers = /** @type {Caller[]} */ ([]);
  context = /** @type {AudioContext | null} */ (null);
  microphone = /** @type {MediaStream | null} */ (null);
  /** @type {Line[]} far voices that this device should play */
  far = [];
  /** @type {((peer: string, state: "in" | "muted" | "out") => void) | undefined} the inviter's */
  decide;
  #borrowing = new AbortController();
  #timers;

  /** @param {PeerDeps} deps */
  constructor(deps) {
    this.deps = deps;
    this.#timers = new Timers(deps.clock);
  }

  /** From a tap, or the browser will not let it play. Without a microphone it rejects, and listens. */
  async switchOn() {
    if (this.context) return;
    this.#timers.every("meter", METER_MS, () => this.measure());
    this.#borrowing = new AbortController();
    const { signal } = this.#borrowing;
    const { audio } = this.deps;
    Object.assign(this, { context: audio.newContext(), state: "waiting", isMuted: false });
    this.refresh();
    try {
      const microphone = await audio.microphone(signal);
      microphone.getTracks()[0].onended = () => this.#use(null);
      this.#use(microphone);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** @param {MediaStream | null} microphone */
  #use(microphone) {
    this.microphone = microphone;
    this.refresh();
  }

  switchOff() {
    this.#timers.close();
    this.#borrowing.abort();
    this.context?.close();
    Object.assign(this, { context: null, microphone: null, state: "off" });
    this.refresh();
  }

  /** @param {boolean} isMuted */
  mute(isMuted) {
    this.isMuted = isMuted;
    this.refresh();
  }

  /** Brings the sound into line with the state. */
  refresh() {
    this.measure();
    this.deps.onChange();
  }

  measure() {
    const { clock, audio } = this.deps;
    // A locked tablet on the kitchen table must not go on sending.
    const isSending = this.state === "in" && !this.isMuted && !clock.isHidden;
    for (const track of this.microphone?.getTracks() ?? []) track.enabled = isSending;
    for (const line of this.far) line.isAloud = !this.holdsFarVoices;
    if (!this.holdsFarVoices && this.far.some((line) => line.isSounding)) {
      audio.excuse(clock.now() - METER_MS, clock.now() + ECHO_MS);
    }
  }
}

/** A guest sends its voice to the inviter, who sends back everybody else's as one. */
export class GuestCall extends Call {
  #addStream = /** @type {((stream: MediaStream) => void) | null} */ (null);
  #sent = /** @type {MediaStream | null} */ (null);
  #received = /** @type {MediaStream | null} */ (null);
  #hasAsked = false;
  #wish;

  /**
   * @param {(wish: Wish) => void} wish
   * @param {PeerDeps} deps
   */
  constructor(wish, deps) {
    super(deps);
    this.#wish = wish;
  }

  /** @param {((stream: MediaStream) => void) | null} addStream to a new connection, if any */
  attach(addStream) {
    this.#addStream = addStream;
    this.#sent = this.#received = null;
    this.#hasAsked = false;
    this.follow({ voice: "off", voices: [] });
  }

  /** @param {MediaStream} stream */
  receive(stream) {
    this.#received = stream;
    this.refresh();
  }

  /** @param {Pick<News, "voice" | "voices">} news */
  follow({ voice, voices }) {
    if (this.context) this.state = voice === "off" ? "waiting" : voice;
    this.callers = voices;
    this.refresh();
  }

  refresh() {
    const { context, microphone } = this;
    if (this.#hasAsked !== Boolean(context)) this.#wish({ voice: Boolean(context) });
    this.#hasAsked = Boolean(context);
    if (this.state === "in" && microphone && microphone !== this.#sent && this.#addStream) {
      this.#sent = microphone;
      this.#addStream(microphone);
    }
    const heard = context && this.#received;
    if (heard !== (this.far[0]?.stream ?? null)) {
      this.far[0]?.close();
      this.far = heard ? [this.deps.audio.newLine(context, heard)] : [];
    }
    super.refresh();
  }
}
