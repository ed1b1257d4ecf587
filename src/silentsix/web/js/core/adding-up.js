/** After a round of a game to 100, a child may add up their own cards. No score depends on it. */

/** @import { Result } from "./protocol.js" */

const MOST_DIGITS = 3;

export class AddingUp {
  typed = "";
  stage = /** @type {"first" | "again" | "right" | "told"} */ ("first");

  /**
   * @param {number} seat
   * @param {Result["hands"][number]} hand
   */
  constructor(seat, { cards, points }) {
    this.seat = seat;
    this.cards = cards;
    this.points = points;
    this.sum = points.reduce((total, each) => total + each, 0);
  }

  get isOver() {
    return this.stage === "right" || this.stage === "told";
  }

  get canCheck() {
    return /\d/.test(this.typed);
  }

  /** @param {string} key a digit, "-" or "Backspace" */
  press(key) {
    if (this.isOver) return;
    const [, sign, digits] = this.typed.match(/(-?)(.*)/) ?? [];
    if (key === "Backspace") this.typed = this.typed.slice(0, -1);
    else if (key === "-") this.typed = (sign ? "" : "-") + digits;
    else if (/^\d$/.test(key) && digits.length < MOST_DIGITS) this.typed += key;
  }

  check() {
    if (this.isOver || !this.canCheck) return;
    if (Number(this.typed) === this.sum) this.stage = "right";
    else [this.stage, this.typed] = [this.stage === "first" ? "again" : "told", ""];
  }
}
