/** When the game listens, and what it makes of a voice: talk in silence, or a shout in a race. */

/** @import { Frame } from "../hearing/detector.js" */
/** @import { Trouble } from "../hearing/ear.js" */
/** @import { GameEvent } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { find } from "../dom.js";
import { isExcused, voiceWatchers } from "../excuses.js";
import { FRAME_MS } from "../hearing/detector.js";
import { isListening, listen, moveEars, prepare } from "../hearing/ear.js";
import { Voice } from "../hearing/voice.js";
import { borrowMicrophone } from "../microphone.js";
import { prefs } from "../prefs.js";
import { render } from "../shell.js";
import { transport } from "../transport.js";
import { announceQuestions } from "./questions.js";

const DENIAL_MS = 3000;
const DENIALS = 3;
const ALARM_MS = 12_000;
/** A sentence that the 6 interrupts is over after such a pause, or else after so long. */
const SENTENCE_PAUSE_MS = 800;
const SENTENCE_MS = 6000;
const OUTBURST_PAUSE_MS = 2000;
/** The least time between two messages to the table about one voice. */
const REPEAT_MS = 500;
/** Safari forgets its permission soon after the microphone closes, and would ask in mid-race. */
const ASKS_AGAIN = navigator.vendor.startsWith("Apple");

let hasExplained = false;

export class Listener {
  /** When the card is drawn, unless the player denies it. */
  dueAt = /** @type {number | null} */ (null);
  /** Whether the table is asking who talked. */
  isAlarmed = false;
  /** @type {Trouble | null} not yet acknowledged */
  trouble = null;
  #denials = 0;
  #session;
  /** @type {"rest" | "silence" | "race" | null} */
  #task = null;
  #stopTask = new AbortController();
  #stopGame = new AbortController();
  #isRefused = false;
  #voice = new Voice();
  /** @type {{pauseMs: number, leftMs: number} | null} talk that has been dealt with, and may go on */
  #settled = null;
  #toldAt = -Infinity;
  #excusedUntil = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    document.addEventListener("visibilitychange", this.follow);
    voiceWatchers.add(this.#shareExcuse);
  }

  close() {
    document.removeEventListener("visibilitychange", this.follow);
    voiceWatchers.delete(this.#shareExcuse);
    this.#begin(null);
  }

  /** Two children on one device share a room, whatever the setting says. */
  get isAlone() {
    return prefs.listening === "alone" && this.#session.playedSeats.length === 1;
  }

  get hearsShouts() {
    return this.#task === "race" && isListening();
  }

  get offersToStop() {
    return this.#denials >= DENIALS && prefs.listening !== null;
  }

  /** Starts or stops to suit the table and the settings. Call this with every render. */
  follow = () => {
    const session = this.#session;
    if (!prefs.listening) [this.#isRefused, this.#denials] = [false, 0];
    this.isAlarmed &&= session.isPlaying && session.game.silent && !session.table.reports.length;
    const task = this.#wantedTask();
    if (task !== this.#task) this.#begin(task);
    const call = transport.call?.();
    if (call) call.holdsFarVoices = this.hearsShouts && session.stopwatch.called.size === 0;
  };

  /** @param {GameEvent} event */
  note(event) {
    if (event.type === "somebody_talked") {
      this.isAlarmed = true;
      this.#session.after("alarm", ALARM_MS, () => this.set({ isAlarmed: false }));
    } else if (event.type === "talked") {
      this.isAlarmed = false;
      if (this.isAlone && !this.#session.playedSeats.includes(event.seat)) return;
      this.dueAt = null;
      this.#denials = 0;
      if (this.isAlone) this.#settle(OUTBURST_PAUSE_MS);
    }
  }

  /** "That wasn't me", or in a shared room "Nobody". */
  deny() {
    this.#denials += 1;
    if (this.dueAt !== null) this.#settle(OUTBURST_PAUSE_MS);
    this.set({ dueAt: null, isAlarmed: false });
  }

  keepListening() {
    this.#denials = 0;
    render();
  }

  /** @param {Partial<Listener>} changes */
  set(changes) {
    Object.assign(this, changes);
    render();
    if (this.#session.isPlaying) announceQuestions(this.#session);
  }

  #wantedTask() {
    const session = this.#session;
    if (!prefs.listening || this.#isRefused || document.hidden || !session.isPlaying) return null;
    const { table, game, playedSeats, isOffline } = session;
    if (table.lesson || playedSeats.length === 0 || game.result?.winners.length) return null;
    if (table.paused || isOffline) return "rest";
    if (table.race) return this.isAlone && table.race.stage !== "waiting" ? "race" : "rest";
    return game.silent ? "silence" : "rest";
  }

  /** @param {"rest" | "silence" | "race" | null} task */
  #begin(task) {
    this.#stopTask.abort();
    this.dueAt = null;
    if (task === null) this.#stopGame.abort();
    else if (this.#task === null) this.#getReady();
    this.#task = task;
    if (task !== "silence" && task !== "race") return;
    this.#stopTask = new AbortController();
    this.#voice = new Voice();
    this.#settle(SENTENCE_PAUSE_MS, SENTENCE_MS);
    listen(this.#stopTask.signal, this.#hear, this.#fail);
  }

  async #getReady() {
    this.#stopGame = new AbortController();
    const { signal } = this.#stopGame;
    try {
      await prepare();
      if (ASKS_AGAIN) (await borrowMicrophone(signal)).enabled = false;
    } catch {
      // The first silence or race meets the same trouble, and explains it.
    }
  }

  /** @param {Trouble} trouble */
  #fail = (trouble) => {
    this.#isRefused = trouble === "refused";
    this.set({ dueAt: null, trouble: hasExplained ? this.trouble : trouble });
    hasExplained = true;
  };

  /** @param {Frame} frame */
  #hear = (frame) => {
    const voice = this.#voice;
    if (isExcused(frame.time, frame.time + FRAME_MS)) voice.skip();
    else voice.add(frame);
    moveEars(frame.level, voice.isTalk);
    if (this.#task === "race") this.#judgeRace();
    else this.#judgeSilence(performance.now());
  };

  #judgeRace() {
    const { stopwatch, playedSeats } = this.#session;
    if (!this.#voice.isShout) return;
    const { onset, isTalk } = this.#voice;
    // A false start takes the firmer verdict, so that a cough does not lose the race.
    if (isTalk || stopwatch.wasGreenAt(onset)) stopwatch.tap(playedSeats[0], onset);
  }

  /** @param {number} now */
  #judgeSilence(now) {
    const [voice, settled] = [this.#voice, this.#settled];
    if (settled) settled.leftMs -= FRAME_MS;
    if (settled && (voice.quietMs >= settled.pauseMs || settled.leftMs < 0)) this.#settled = null;
    if (this.dueAt !== null) return this.#countDown(now, this.dueAt);
    if (!voice.isTalk || this.#settled || this.offersToStop) return;
    if (this.isAlone) {
      this.set({ dueAt: now + DENIAL_MS });
    } else if (now - this.#toldAt > 2 * REPEAT_MS) {
      this.#toldAt = now;
      this.#session.sendNow({ type: "heard", seat: null });
    }
  }

  /**
   * @param {number} now
   * @param {number} dueAt
   */
  #countDown(now, dueAt) {
    find(".countdown")?.style.setProperty("--left", String((dueAt - now) / DENIAL_MS));
    // The time runs only while the answer can be tapped.
    if (find(".dialog")) {
      this.dueAt = now + DENIAL_MS;
    } else if (now >= dueAt) {
      const seat = this.isAlone ? this.#session.playedSeats[0] : null;
      this.#session.sendNow({ type: "heard", seat });
      this.#settle(OUTBURST_PAUSE_MS);
      this.set({ dueAt: null });
    }
  }

  /**
   * Lets talk go on unremarked until there is a pause.
   * @param {number} pauseMs
   * @param {number} [atMostMs]
   */
  #settle(pauseMs, atMostMs = Infinity) {
    this.#voice.quietMs = 0;
    this.#settled = { pauseMs, leftMs: atMostMs };
  }

  /**
   * Other phones in the room may be listening, even if this one is not.
   * @param {number} until
   */
  #shareExcuse = (until) => {
    const session = this.#session;
    if (!session.isPlaying || !session.game.silent || session.isOffline || this.isAlone) return;
    const { table, you } = session;
    const hasCompany = table.seats.some((seat, n) => seat.person && !you.seats.includes(n));
    if (!hasCompany || until <= this.#excusedUntil) return;
    this.#excusedUntil = until + REPEAT_MS;
    session.send({ type: "excuse", ms: Math.round(this.#excusedUntil - performance.now()) });
  };
}
