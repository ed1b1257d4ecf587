/** Times this device's racers, from the frame in which the prompt appears. */

/** @import { Session } from "./session.js" */
import { render } from "../shell.js";

/** Far apart on any common keyboard. */
export const KEYS = ["a", "l", "c", "m"];
const EARLY_TAP_GAP_MS = 250;

export class Stopwatch {
  /** @type {number | null} */
  #race = null;
  /** @type {number | null} */
  #promptedAt = null;
  /** @type {Map<number, number>} */
  #earlyAt = new Map();
  #session;
  /** @type {Set<number>} */
  called = new Set();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Call this with every update, before rendering it. */
  follow() {
    const session = this.#session;
    const { race } = session.table;
    if ((race?.id ?? null) !== this.#race) {
      this.#race = race?.id ?? null;
      this.#promptedAt = null;
      this.called.clear();
      session.cancel("race limit");
    }
    const isMissed = session.playedSeats.some((seat) => race?.missing.includes(seat));
    if (isMissed && !document.hidden) session.send({ type: "resync" });
    if (race?.stage !== "prompt") return;
    // A hidden page gets no frames, so it stays quiet, and the table runs the race again.
    requestAnimationFrame(() => {
      if (this.#race !== race.id || this.#promptedAt !== null) return;
      this.#promptedAt = performance.now();
      session.after("race limit", race.limit_ms, () => {
        if (document.hidden || !session.isPlaying) return;
        for (const seat of session.playedSeats) this.#call(seat, race.limit_ms);
      });
    });
  }

  /** @param {number} seat */
  tap(seat) {
    const now = performance.now();
    if (this.#race === null) return;
    if (this.#promptedAt !== null) {
      this.#call(seat, Math.round(now - this.#promptedAt));
    } else if (now - (this.#earlyAt.get(seat) ?? -Infinity) > EARLY_TAP_GAP_MS) {
      this.#earlyAt.set(seat, now);
      this.#session.send({ type: "call", race: this.#race, seat, reaction_ms: null });
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was a racer's
   */
  onKey(event) {
    if (this.#race === null) return false;
    const seats = this.#session.playedSeats;
    const isAlone = seats.length === 1 && [" ", "Enter"].includes(event.key);
    const seat = seats[isAlone ? 0 : KEYS.indexOf(event.key.toLowerCase())];
    if (seat === undefined) return false;
    event.preventDefault();
    this.tap(seat);
    return true;
  }

  /**
   * @param {number} seat
   * @param {number} ms
   */
  #call(seat, ms) {
    if (this.#race === null || this.called.has(seat)) return;
    this.called.add(seat);
    this.#session.send({ type: "call", race: this.#race, seat, reaction_ms: ms });
    render();
  }
}
