/** One device's end of the table's voices: its microphone, and what it plays of the others. */

/** @import { News, Wish } from "./wire.js" */
import { render } from "../shell.js";

const METER_MS = 50;
const METER_SAMPLES = 4096;

/**
 * A device that has voices switched on. It hears once it is "in", and "muted" is not heard.
 * @typedef {{state: "waiting" | "in" | "muted" | "out", seats: number[], isSpeaking: boolean, peer?: string}} Voice
 */

/** A stream of sound, and how loud it is. */
export class Line {
  #meter;
  #samples = new Float32Array(METER_SAMPLES);
  // Through an element, because that is what echo cancellers know about. Chrome also gives Web
  // Audio only silence from a far stream that no element is playing.
  #speaker = new Audio();

  /**
   * @param {AudioContext} context
   * @param {MediaStream} stream
   */
  constructor(context, stream) {
    this.source = context.createMediaStreamSource(stream);
    this.#meter = new AnalyserNode(context, { fftSize: METER_SAMPLES });
    this.source.connect(this.#meter);
    this.stream = this.#speaker.srcObject = stream;
    this.isAloud = false;
    this.#speaker.play().catch(() => {});
  }

  get level() {
    this.#meter.getFloatTimeDomainData(this.#samples);
    return Math.sqrt(this.#samples.reduce((sum, each) => sum + each * each, 0) / METER_SAMPLES);
  }

  /** @param {boolean} isAloud */
  set isAloud(isAloud) {
    this.#speaker.muted = !isAloud;
  }

  close() {
    this.source.disconnect();
    this.#speaker.srcObject = null;
  }
}

export class Call {
  /** @type {Voice["state"] | "off"} */
  state = "off";
  isMuted = false;
  /** @type {Voice[]} */
  voices = [];
  /** @type {AudioContext | null} */
  context = null;
  /** @type {MediaStream | null} */
  microphone = null;
  /** @type {Line[]} far voices that this device should play */
  far = [];
  /** @type {((peer: string, state: "in" | "muted" | "out") => void) | undefined} the inviter's */
  decide;
  #meter = 0;

  /** From a tap, or the browser will not let it play. Without a microphone it rejects, and listens. */
  async switchOn() {
    const context = this.context ?? new AudioContext();
    if (!this.context) this.#meter = setInterval(() => this.measure(), METER_MS);
    Object.assign(this, { context, state: "waiting", isMuted: false });
    this.refresh();
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    if (context !== this.context || this.microphone) return stopAll(microphone);
    this.microphone = microphone;
    this.refresh();
  }

  switchOff() {
    clearInterval(this.#meter);
    if (this.microphone) stopAll(this.microphone);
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
    render();
  }

  measure() {
    // A locked tablet on the kitchen table must not go on sending.
    const isSending = this.state === "in" && !this.isMuted && !document.hidden;
    for (const track of this.microphone?.getTracks() ?? []) track.enabled = isSending;
    for (const line of this.far) line.isAloud = true;
  }
}

/** A guest sends its voice to the inviter, who sends back everybody else's as one. */
export class GuestCall extends Call {
  /** @type {((stream: MediaStream) => void) | null} */
  #addStream = null;
  /** @type {MediaStream | null} */
  #sent = null;
  /** @type {MediaStream | null} */
  #received = null;
  #hasAsked = false;
  #wish;

  /** @param {(wish: Wish) => void} wish */
  constructor(wish) {
    super();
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
    this.voices = voices;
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
      this.far = heard ? [new Line(context, heard)] : [];
    }
    super.refresh();
  }
}

/** @param {MediaStream} stream */
function stopAll(stream) {
  for (const track of stream.getTracks()) track.stop();
}
