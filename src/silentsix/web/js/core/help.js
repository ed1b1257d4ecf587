/** For a child who would rather find the card: nothing shows what fits until a pause or a miss. */

/** @import { Hand } from "./protocol.js" */
/** @import { Session } from "./session.js" */
import { partsOf } from "./cards.js";

export const PAUSE_MS = 8000;

export class Help {
  #isDue = false;
  /** The turn that is being looked at. */
  #turn = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** In a puzzle it always is, and only the owl helps. */
  get isWithheld() {
    const { table, near, isPuzzle } = this.#session;
    if (isPuzzle || table.lesson) return isPuzzle;
    return this.#session.profileAt(near)?.choices.help === "find" && !this.#isDue;
  }

  /** What may be pointed out. @returns {{fits: Hand["fits"], mustDraw: boolean}} */
  get shown() {
    const { fits = {}, moves = [], hint } = this.#session.hand ?? {};
    const { card, verb } = partsOf((this.isWithheld ? hint : moves[0]) ?? "");
    const advised = card && fits[card] ? { [card]: fits[card] } : {};
    return { fits: this.isWithheld ? advised : fits, mustDraw: verb === "draw" };
  }

  /** The pause is counted from when the hand can be seen and played. */
  onUpdate() {
    const { table, hand, timers } = this.#session;
    const turn = hand?.moves.length ? `${table.step}` : "";
    if (turn === this.#turn) return;
    [this.#turn, this.#isDue] = [turn, false];
    timers.cancel("help");
    if (turn && this.isWithheld && !this.#session.isPuzzle) {
      timers.after("help", PAUSE_MS, () => {
        this.#isDue = true;
        this.#session.deps.onChange({ type: "help" });
      });
    }
  }

  onMiss() {
    this.#isDue = this.#turn !== "";
    this.#session.timers.cancel("help");
  }
}
