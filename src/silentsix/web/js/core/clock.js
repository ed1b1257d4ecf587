/** Time, as the core and the network are handed it. A test moves it by hand. */

/**
 * @typedef {object} Clock
 * @property {() => number} now in milliseconds, and never backwards
 * @property {() => number} date in milliseconds since 1970
 * @property {(ms: number, action: () => void) => () => void} after gives a way to cancel
 * @property {(action: () => void) => unknown} nextFrame which a hidden page does not get
 * @property {(action: () => void) => () => void} onWake when shown again, or back online
 * @property {boolean} isHidden
 */

/** @type {(clock: Clock, ms: number) => Promise<void>} */
export const sleep = (clock, ms) => new Promise((done) => clock.after(ms, done));

/** Timers that end together. Each takes the place of any other with its name. */
export class Timers {
  /** @type {Map<string, () => void>} */
  #cancels = new Map();
  #clock;

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /** @type {(name: string, ms: number, action: () => void) => void} */
  after = (name, ms, action) => {
    this.cancel(name);
    this.#cancels.set(name, this.#clock.after(ms, action));
  };

  /** @type {Timers["after"]} */
  every = (name, ms, action) =>
    this.after(name, ms, () => {
      this.every(name, ms, action);
      action();
    });

  /** @param {() => void} action */
  onWake(action) {
    this.#cancels.set("wake", this.#clock.onWake(action));
  }

  /** @param {string} name */
  cancel(name) {
    this.#cancels.get(name)?.();
  }

  close() {
    for (const cancel of this.#cancels.values()) cancel();
  }
}
