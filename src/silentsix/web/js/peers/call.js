/** One device's end of the table's voices: its microphone, and what it plays of the others. */

/** @import { News, Wish } from "./wire.js" */
import { excuse } from "../excuses.js";
import { borrowMicrophone } from "../microphone.js";
import { render } from "../shell.js";

const METER_MS = 50;
const METER_SAMPLES = 4096;
const SPEAKING_LEVEL = 0.01;
/** From the meter, out of the loudspeaker, round the room and back into the microphone. */
const ECHO_MS = 400;

/**
 * A device that has voices switched on. It hears once it is "in", and "muted" is not heard.
 * @typedef {{state: "waiting" | "in" | "muted" | "out", seats: number[], isSpeaking: boolean, peer?: string}} Voice
 */

/** A stream of sound, and whether there is a voice in it. */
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

  get isSounding() {
    this.#meter.getFloatTimeDomainData(this.#samples);
    const energy = this.#samples.reduce((sum, each) => sum + each * each, 0);
    return Math.sqrt(energy / METER_SAMPLES) > SPEAKING_LEVEL;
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
  /** While this device listens for its own player's shout, which a far one would drown. */
  holdsFarVoices = false;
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
  #borrowing = new AbortController();

  /** From a tap, or the browser will not let it play. Without a microphone it rejects, and listens. */
  async switchOn() {
    if (this.context) return;
    this.#meter = setInterval(() => this.measure(), METER_MS);
    this.#borrowing = new AbortController();
    const { signal } = this.#borrowing;
    Object.assign(this, { context: new AudioContext(), state: "waiting", isMuted: false });
    this.refresh();
    try {
      const track = await borrowMicrophone(signal);
      track.onended = () => this.#use(null);
      this.#use(new MediaStream([track]));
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
    clearInterval(this.#meter);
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
    render();
  }

  measure() {
    // A locked tablet on the kitchen table must not go on sending.
    const isSending = this.state === "in" && !this.isMuted && !document.hidden;
    for (const track of this.microphone?.getTracks() ?? []) track.enabled = isSending;
    for (const line of this.far) line.isAloud = !this.holdsFarVoices;
    if (!this.holdsFarVoices && this.far.some((line) => line.isSounding)) {
      excuse(performance.now() - METER_MS, performance.now() + ECHO_MS);
    }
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
