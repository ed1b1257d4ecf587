/** Sound effects, and the times at which they were made. */

/** @import { Note } from "../core/notes.js" */
import { Excuses } from "../core/excuses.js";
import { SOUNDS } from "../core/notes.js";
import { clock } from "./clock.js";
import { prefs } from "./storage.js";
import { playNotes } from "./synth.js";

const SOFTLY = 0.28;
const ECHO_MS = 100;

/** When this device itself was making a sound. */
export const excuses = new Excuses(clock);

export let context = /** @type {AudioContext | null} */ (null);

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
  play(SOUNDS[name], softly);
}

/**
 * @param {Note[]} notes
 * @returns {number} when they will have been heard, on the page's clock
 */
export function play(notes, softly = false) {
  // A suspended context would save these up, and play them all at once on waking.
  if (prefs.muted || document.hidden || context?.state !== "running") return 0;
  playNotes(context.destination, notes, context.currentTime, softly ? SOFTLY : 1);
  const from = clock.now() + 1000 * (context.outputLatency ?? 0);
  const until = from + 1000 * Math.max(...notes.map(({ at, length }) => at + length));
  excuses.add(from, until + ECHO_MS);
  return until;
}
