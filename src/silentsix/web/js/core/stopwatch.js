/** Times this device's racers, from the frame in which the prompt appears. */

/** @import { Update } from "./protocol.js" */
/** @import { Session } from "./session.js" */

/** Keeps a drumming child under the table's limit on messages. */
const EARLY_TAP_GAP_MS = 250;

/** @typedef {"too_soon" | "no_call"} Slip */

export class Stopwatch {
  #race = /** @type {number | null} */ (null);
  #promptedAt = /** @type {number | null} */ (null);
  /** @type {Map<number, number>} */
  #earlyAt = new Map();
  /** @type {Slip | null} what this device's latest call was, if the race is run again */
  #suspected = null;
  #session;
  /** @type {Slip | null} why the lesson's race is being run again */
  slip = null;
  /** @type {Set<number>} */
  called = new Set();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  close() {
    this.#race = null;
  }

  /** @param {Update} update */
  onUpdate({ table: { race } }) {
    const [session, { clock }] = [this.#session, this.#session.deps];
    if ((race?.id ?? null) !== this.#race) {
      this.#race = race?.id ?? null;
      this.slip = race && session.table.lesson ? this.#suspected : null;
      this.#suspected = null;
      this.#promptedAt = null;
      this.called.clear();
      session.timers.cancel("limit");
    }
    const isMissed = session.playedSeats.some((seat) => race?.missing.includes(seat));
    if (isMissed && !clock.isHidden) session.send({ type: "resync" });
    if (race?.stage !== "prompt") return;
    // A hidden page gets no frames, so it stays quiet, and the table runs the race again.
    clock.nextFrame(() => {
      if (this.#race !== race.id || this.#promptedAt !== null) return;
      this.#promptedAt = clock.now();
      session.timers.after("limit", race.limit_ms, () => {
        if (clock.isHidden || !session.isPlaying) return;
        for (const seat of session.playedSeats) this.#call(seat, race.limit_ms);
        this.#suspected = "no_call";
      });
    });
  }

  /** @param {number} time */
  wasGreenAt(time) {
    return this.#promptedAt !== null && time >= this.#promptedAt;
  }

  /**
   * @param {number} seat
   * @param {number} [at] when the voice began, for a shout
   */
  tap(seat, at = this.#session.deps.clock.now()) {
    const now = this.#session.deps.clock.now();
    if (this.#race === null) return;
    this.#suspected ??= "too_soon";
    if (this.#promptedAt !== null) {
      this.#call(seat, Math.max(0, Math.round(at - this.#promptedAt)));
    } else if (now - (this.#earlyAt.get(seat) ?? -Infinity) > EARLY_TAP_GAP_MS) {
      this.#earlyAt.set(seat, now);
      this.#session.send({ type: "call", race: this.#race, seat, reaction_ms: null });
    }
  }

  /**
   * @param {number} seat
   * @param {number} ms
   */
  #call(seat, ms) {
    if (this.#race === null || this.called.has(seat)) return;
    this.called.add(seat);
    this.#session.send({ type: "call", race: this.#race, seat, reaction_ms: ms });
    this.#session.deps.onChange();
  }
}
