/** Notices that a turn is not being taken, so that the narrator can say again what is wanted. */

/** @import { Session } from "./session.js" */
import { PAUSE_MS } from "./help.js";

const STUCK_MS = 25_000;

export class Stall {
  #turn = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  onUpdate() {
    const { table, you, hand, help, timers, deps, reports, isPractice } = this.#session;
    const mayMove = you.hands.some(({ seat, moves }) => moves.length && !reports.isAsked(seat));
    // Thinking over a puzzle is no stall, and the lesson says every line.
    const turn = mayMove && !isPractice && !table.paused ? `${table.step} ${Boolean(hand)}` : "";
    if (turn === this.#turn) return;
    this.#turn = turn;
    timers.cancel("stalled");
    timers.cancel("stuck");
    if (!turn) return;
    // Help that is being withheld speaks for itself, after the same pause.
    if (!hand || !help.isWithheld) {
      timers.after("stalled", PAUSE_MS, () => deps.onChange({ type: "stalled" }));
    }
    timers.after("stuck", STUCK_MS, () => deps.onChange({ type: "stuck" }));
  }
}
