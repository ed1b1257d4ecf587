/** Sound effects, made from oscillators so that there is nothing to download. */

import { Excuses } from "../core/excuses.js";
import { clock } from "./clock.js";
import { prefs } from "./storage.js";

/**
 * Start and length in seconds, pitch in hertz, and the pitch to slide to.
 * @typedef {[start: number, length: number, pitch: number, slideTo?: number]} Note
 */

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @returns {Note[]}
 */
function tune(pitches, gap) {
  return pitches.map((pitch, index) => [index * gap, gap * 2.2, pitch]);
}

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  play: [[0, 0.1, 420, 180]],
  draw: [[0, 0.12, 260, 520]],
  shuffle: tune([300, 340, 290, 360, 310, 380, 320, 400], 0.05),
  turn: tune([659, 880], 0.11),
  wrong: tune([233, 196], 0.12),
  say: [[0, 0.09, 620, 900]],
  wild: tune([523, 659, 784, 1047, 1319], 0.06),
  hush: tune([784, 659, 523, 392], 0.2),
  wake: tune([523, 784, 1047, 1568], 0.08),
  doze: [[0, 0.7, 330, 130]],
  penalty: [[0, 0.35, 440, 220]],
  ready: tune([392, 392], 0.2),
  go: [[0, 0.35, 1047]],
  blip: [[0, 0.07, 1047]],
  count: [[0, 0.05, 880]],
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.13),
  end: tune([523, 587, 659, 784], 0.16),
};

const ECHO_MS = 100;

/** When this device itself was making a sound. */
export const excuses = new Excuses(clock);

let context = /** @type {AudioContext | null} */ (null);

/** Browsers allow sound only once the page has been touched. */
export const needsTap = () => !prefs.muted && context === null;

/** Call this from a tap or a key press. */
export function unlockSound() {
  if (!context || context.state === "closed") context = new AudioContext();
  resumeSound();
}

/** After a call or a lock. If the browser wants a tap for this, the next will do. */
export function resumeSound() {
  if (context && context.state !== "running") context.resume().catch(() => {});
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {boolean} [softly]
 */
export function playSound(name, softly = false) {
  // A suspended context would save these up, and play them all at once on waking.
  if (prefs.muted || document.hidden || context?.state !== "running") return;
  for (const note of SOUNDS[name]) playNote(context, note, softly ? 0.05 : 0.18);
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 * @param {number} volume
 */
function playNote(audio, [delay, length, pitch, slideTo], volume) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle" });
  const loudness = new GainNode(audio, { gain: 0 });
  tone.frequency.setValueAtTime(pitch, start);
  if (slideTo) tone.frequency.exponentialRampToValueAtTime(slideTo, start + length);
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(volume, start + 0.01);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
  const heardAt = performance.now() + 1000 * (delay + (audio.outputLatency ?? 0));
  excuses.add(heardAt, heardAt + 1000 * length + ECHO_MS);
}
