/** One visit to a table: the latest state from the host, and what only this screen knows. */

/** @import { Command, Invitation, Outside, RaceDecided, Refused, StepCommand, Update } from "../protocol.js" */
import { prefs } from "../prefs.js";
import { render } from "../shell.js";
import { transport } from "../transport.js";
import { Listener } from "./listener.js";
import { Stopwatch } from "./stopwatch.js";

/**
 * @typedef {object} Reactions
 * @property {(session: Session, before: Update | null) => void} toUpdate renders, then adds motion
 * @property {(session: Session, refusal: Refused, command: Command | undefined) => void} toRefusal
 */

/** @typedef {{animal: string | null, name: string}} Knock */

export class Session {
  /** @type {Update | Outside | null} */
  state = null;
  /** @type {string | null} */
  failure = null;
  isOffline = false;

  /** The seat at the bottom of the screen. */
  near = 0;
  /** On a shared device, whether the near seat has lifted the cover. */
  isUncovered = false;
  /** @type {RaceDecided | null} */
  verdict = null;
  /** How many cards of each hand the result has added up; `null` while the last card lands. */
  counted = /** @type {number | null} */ (Infinity);
  isReplaying = false;
  /** @type {Knock | null} */
  knockedAs = null;
  draft = { name: "" };
  /** @type {Invitation[] | null | undefined} */
  invitations;
  invitationIndex = 0;
  handBox = { width: 0, height: 0 };
  stopwatch = new Stopwatch(this);
  listener = new Listener(this);

  #connection;
  /** @type {Map<string, number>} */
  #timers = new Map();

  /**
   * @param {string} code
   * @param {string} token
   * @param {Reactions} reactions
   */
  constructor(code, token, reactions) {
    this.token = token;
    this.#connection = transport.connect(code, token, {
      onState: (state, isFirst) => this.#receive(state, isFirst, reactions),
      onRefusal: (refusal, command) => reactions.toRefusal(this, refusal, command),
      onFatal: (failure) => this.set({ failure, isOffline: false }),
      onDrop: () => this.set({ isOffline: true }),
    });
  }

  get isPlaying() {
    return this.state?.type === "update" && this.state.table.game !== null && !this.failure;
  }

  get update() {
    if (this.state?.type !== "update") throw new Error("Not at the table");
    return this.state;
  }

  get table() {
    return this.update.table;
  }

  get you() {
    return this.update.you;
  }

  get game() {
    if (!this.table.game) throw new Error("No game is on");
    return this.table.game;
  }

  /** The seats that people on this device are playing, so not those that a bot has for now. */
  get playedSeats() {
    return this.you.seats.filter((seat) => !this.table.seats[seat].bot);
  }

  /** A window that was opened to be a TV. */
  get onlyWatches() {
    return this.token !== prefs.token;
  }

  get isShared() {
    return this.you.seats.length > 1;
  }

  /** The hand that may be shown now. */
  get hand() {
    if (this.isShared && !this.isUncovered) return undefined;
    return this.you.hands.find((hand) => hand.seat === this.near);
  }

  /** @param {Command} command */
  send(command) {
    this.#connection.send(command);
  }

  /**
   * Sends a command that means something only of the table as it is on this screen.
   * @param {StepCommand} command
   */
  sendNow(command) {
    this.send({ ...command, step: this.table.step });
  }

  /** @param {Knock} who */
  knock(who) {
    this.knockedAs = who;
    this.send({ type: "knock", ...who });
  }

  /** @param {Partial<Session>} changes */
  set(changes) {
    Object.assign(this, changes);
    render();
  }

  /**
   * Starts a timer, in place of any other with this name. None outlives the visit.
   * @param {string} name
   * @param {number} ms
   * @param {() => void} action
   */
  after(name, ms, action) {
    this.cancel(name);
    this.#timers.set(name, setTimeout(action, ms));
  }

  /** @param {string} name */
  cancel(name) {
    clearTimeout(this.#timers.get(name));
  }

  close() {
    this.#connection.close();
    this.listener.close();
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  /**
   * @param {Update | Outside} state
   * @param {boolean} isFirst since connecting
   * @param {Reactions} reactions
   */
  #receive(state, isFirst, reactions) {
    const before = this.state?.type === "update" ? this.state : null;
    const wasKnocking = this.state?.type === "outside" && this.state.knocked;
    this.state = state;
    this.isOffline = false;
    if (state.type === "update") {
      this.#face(state, before, isFirst);
      reactions.toUpdate(this, before);
      return;
    }
    // The table forgets a knock when its connection drops.
    if (isFirst && wasKnocking && this.knockedAs) this.knock(this.knockedAs);
    render();
  }

  /**
   * Turns the screen to whoever should hold it, and covers the hand whenever it may change hands.
   * @param {Update} state
   * @param {Update | null} before
   * @param {boolean} isFirst
   */
  #face({ table, you, events }, before, isFirst) {
    const turn = table.game?.turn ?? -1;
    const near = this.playedSeats.includes(turn) ? turn : this.near;
    this.near = you.seats.includes(near) ? near : (you.seats[0] ?? 0);
    const isInterrupted = events.some(
      (event) =>
        event.type === "dealt" ||
        event.type === "race_started" ||
        (event.type === "drew" && event.cause !== "turn" && you.seats.includes(event.seat)),
    );
    const hasMovedOn = turn !== before?.table.game?.turn || turn !== this.near;
    if (isFirst || isInterrupted || hasMovedOn || table.paused) this.isUncovered = false;
  }
}
