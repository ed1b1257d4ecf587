/** Keeps the screen on, where the browser allows it: never on a plain http page. */

/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);
let isWanted = false;

/** Call this again when the page is shown, which ends a lock, and on a tap, which Safari wants. */
export function keepAwake(on = isWanted) {
  isWanted = on;
  lock = lock
    .then(async (held) => {
      if (!on) await held?.release();
      else if (held && !held.released) return held;
      return on && navigator.wakeLock ? navigator.wakeLock.request("screen") : null;
    })
    .catch(() => null);
}
