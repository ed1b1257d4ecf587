/** Keeps the screen on, where the browser allows it: never on a plain http page. */

/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

/** @param {boolean} isWanted say so again after the page was hidden, which ends a lock */
export function keepAwake(isWanted) {
  lock = lock
    .then(async (held) => {
      if (!isWanted) await held?.release();
      else if (held && !held.released) return held;
      return isWanted && navigator.wakeLock ? navigator.wakeLock.request("screen") : null;
    })
    .catch(() => null);
}
