/** The browser's sound, as voice chat needs it. */

import { borrowMicrophone } from "./microphone.js";
import { excuses } from "./sound.js";

const METER_SAMPLES = 4096;
const SPEAKING_LEVEL = 0.01;

/** Safari lets a page without a microphone play only on elements that a tap has played. */
const SPARE_SPEAKERS = 3;
const spare = /** @type {HTMLAudioElement[]} */ ([]);
/** @type {Set<HTMLAudioElement>} */
const inUse = new Set();

/** @type {import("../net/voice-chat/call.js").CallAudio} */
export const callAudio = {
  newContext: () => new AudioContext(),
  newLine: (context, stream, isFar) => new Line(context, stream, isFar),
  microphone: async (signal) => new MediaStream([await borrowMicrophone(signal)]),
  excuse: excuses.add,
  wake() {
    while (spare.length < SPARE_SPEAKERS) spare.unshift(new Audio());
    for (const speaker of [...spare, ...inUse]) if (speaker.paused) play(speaker);
    for (const speaker of spare) speaker.pause();
  },
};

/** @param {HTMLAudioElement} speaker a refusal leaves it paused, which the call notices */
const play = (speaker) => speaker.play().catch(() => {});

/** A stream of sound, and whether there is a voice in it. */
class Line {
  #meter;
  #samples = new Float32Array(METER_SAMPLES);
  // Through an element, because that is what echo cancellers know about. Chrome also gives Web
  // Audio only silence from a far stream that no element is playing.
  #speaker = /** @type {HTMLAudioElement | null} */ (null);

  /**
   * @param {AudioContext} context
   * @param {MediaStream} stream
   * @param {boolean} isFar so that it is played here
   */
  constructor(context, stream, isFar) {
    this.stream = stream;
    this.source = context.createMediaStreamSource(stream);
    this.#meter = new AnalyserNode(context, { fftSize: METER_SAMPLES });
    this.source.connect(this.#meter);
    if (!isFar) return;
    this.#speaker = Object.assign(spare.pop() ?? new Audio(), { srcObject: stream });
    inUse.add(this.#speaker);
    play(this.#speaker);
  }

  get isPlaying() {
    return !this.#speaker?.paused;
  }

  get isSounding() {
    this.#meter.getFloatTimeDomainData(this.#samples);
    const energy = this.#samples.reduce((sum, each) => sum + each * each, 0);
    return Math.sqrt(energy / METER_SAMPLES) > SPEAKING_LEVEL;
  }

  /** @param {boolean} isAloud */
  set isAloud(isAloud) {
    if (this.#speaker?.muted === isAloud) this.#speaker.muted = !isAloud;
  }

  close() {
    this.source.disconnect();
    if (!this.#speaker) return;
    inUse.delete(this.#speaker);
    spare.push(Object.assign(this.#speaker, { srcObject: null, muted: false }));
  }
}
