/**
 * The times at which what the microphone hears is not talk. Whatever makes a sound on this device
 * reports it here. Times are those of `performance.now()`.
 */

const KEPT_MS = 10_000;
const POLL_MS = 100;

/** @type {[from: number, to: number][]} */
let spans = [];
/** @type {Set<(until: number) => void>} told of a voice, which other devices in the room hear too */
export const voiceWatchers = new Set();

/**
 * @param {number} from
 * @param {number} to
 */
export function excuse(from, to) {
  spans = [...spans.filter(([, end]) => end > performance.now() - KEPT_MS), [from, to]];
}

/**
 * For a voice whose length is not known.
 * @param {() => boolean} isGoingOn
 * @param {number} afterMs how much longer to allow
 */
export function excuseWhile(isGoingOn, afterMs) {
  const now = performance.now();
  const until = now + POLL_MS + afterMs;
  excuse(now, until);
  for (const watcher of voiceWatchers) watcher(until);
  setTimeout(() => isGoingOn() && excuseWhile(isGoingOn, afterMs), POLL_MS);
}

/**
 * @param {number} from
 * @param {number} to
 */
export function isExcused(from, to) {
  return spans.some(([start, end]) => start < to && from < end);
}
