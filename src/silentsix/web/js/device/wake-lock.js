/** Keeps the screen on, where the browser allows it: never on a plain http page. */

/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

/** @param {boolean} on call this again when the page is shown, since hiding it ends a lock */
export function keepAwake(on) {
  lock = lock
    .then(async (held) => {
      if (!on) await held?.release();
      else if (held && !held.released) return held;
      return on && navigator.wakeLock ? navigator.wakeLock.request("screen") : null;
    })
    .catch(() => null);
}
