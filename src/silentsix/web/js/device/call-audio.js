/** The browser's sound, as voice chat needs it. */

import { borrowMicrophone } from "./microphone.js";
import { excuses } from "./sound.js";

const METER_SAMPLES = 4096;
const SPEAKING_LEVEL = 0.01;

/** @type {import("../net/voice-chat/call.js").CallAudio} */
export const callAudio = {
  newContext: () => new AudioContext(),
  newLine: (context, stream) => new Line(context, stream),
  microphone: async (signal) => new MediaStream([await borrowMicrophone(signal)]),
  excuse: excuses.add,
};

/** A stream of sound, and whether there is a voice in it. */
class Line {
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
