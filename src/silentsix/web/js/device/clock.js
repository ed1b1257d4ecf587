/** The browser's own time. */

/** @type {import("../core/clock.js").Clock} */
export const clock = {
  now: () => performance.now(),
  date: () => Date.now(),
  after(ms, action) {
    const timer = setTimeout(action, ms);
    return () => clearTimeout(timer);
  },
  nextFrame: (action) => requestAnimationFrame(action),
  onWake(action) {
    const [wake, stop] = [() => document.hidden || action(), new AbortController()];
    document.addEventListener("visibilitychange", wake, { signal: stop.signal });
    addEventListener("online", wake, { signal: stop.signal });
    return () => stop.abort();
  },
  get isHidden() {
    return document.hidden;
  },
};
