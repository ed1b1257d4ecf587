/** Plays the day's tune, a bar at a time. */

import { dayTune } from "../core/day-tune.js";
import { excuses } from "./sound.js";
import { playNotes } from "./synth.js";

const AHEAD_SECONDS = 1;
const POLL_MS = 400;
const UNDER_SPEECH = 0.3;

/** The tune's way to the loudspeaker. Times are on the context's clock. */
export class Fader {
  /** @param {BaseAudioContext} audio */
  constructor(audio) {
    this.input = new GainNode(audio);
    this.input.connect(audio.destination);
  }

  /** @type {(from: number, until: number) => void} */
  duck(from, until) {
    this.input.gain.cancelScheduledValues(from).setTargetAtTime(UNDER_SPEECH, from, 0.04);
    this.input.gain.setTargetAtTime(1, until, 0.4);
  }

  /** As fast as can be without a click. @param {number} time */
  stop(time) {
    this.input.gain.cancelScheduledValues(time).setTargetAtTime(0, time, 0.005);
  }
}

/**
 * @param {AbortSignal} signal
 * @param {AudioContext} audio
 */
export function playMusic(signal, audio) {
  const [fader, bars] = [new Fader(audio), dayTune(Math.random)];
  let next = 0;
  // By the context's clock, so that nothing piles up while it is suspended.
  const fill = () => {
    if (next > audio.currentTime + AHEAD_SECONDS) return;
    const { notes, seconds } = bars.next().value;
    next = Math.max(next, audio.currentTime + 0.1);
    playNotes(fader.input, notes, next);
    next += seconds;
  };
  /** @param {number} until */
  const duck = (until) =>
    fader.duck(audio.currentTime, audio.currentTime + (until - performance.now()) / 1000);
  const timer = setInterval(fill, POLL_MS);
  excuses.watchers.add(duck);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    excuses.watchers.delete(duck);
    fader.stop(audio.currentTime);
    setTimeout(() => fader.input.disconnect(), POLL_MS);
  });
}
