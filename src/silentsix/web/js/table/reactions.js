/** What follows an update: first the render, then everything that only adds to it. */

/** @import { GameEvent, Update } from "../protocol.js" */
/** @import { Reactions, Session } from "./session.js" */
import { icon } from "../art.js";
import { usesKeyboard } from "../focus.js";
import { guardChange } from "../gestures.js";
import { t } from "../i18n.js";
import { announce, dropNotice, notify, render } from "../shell.js";
import { playSound } from "../sound.js";
import { speak, stopSpeaking } from "../speech.js";
import { keepAwake } from "../wake-lock.js";
import { handPlaces, showEvent } from "./effects.js";
import { focusNextMove } from "./hand.js";
import { confetti, isCalm } from "./motion.js";
import { narrate } from "./narration.js";
import { prompt } from "./prompt.js";
import { announceQuestions } from "./questions.js";
import { explainRefusal } from "./refusals.js";
import { isTriumph, resultTitle } from "./result.js";

const LAST_CARD_MS = 1100;
const VERDICT_MS = 3200;
const COUNTING_MS = 2400;
const SPOKEN = ["silence_began", "silence_ended", "skipped", "passed", "race_lost", "reshuffled"];

/** @type {Reactions} */
export const reactions = { toUpdate, toRefusal: explainRefusal };

/**
 * @param {Session} session
 * @param {Update | null} before
 */
function toUpdate(session, before) {
  const { events, table } = session.update;
  const handBefore = handPlaces();
  session.stopwatch.follow();
  for (const event of events) prepare(session, event);
  if (table.step !== before?.table.step) dropNotice();
  render();
  announceQuestions(session);
  if (before && !before.you.host && session.you.host) tellNewHost(session);
  keepAwake(session.isPlaying && !table.paused && !session.game.result?.winners.length);
  if (!session.isPlaying) return;

  // That one is a question, and has been announced as such.
  for (const event of events.filter(({ type }) => type !== "somebody_talked"))
    announce(narrate(withoutSecrets(session, event), table.seats, session.game));
  // After the hand has been measured, which at the first deal is a moment after its render.
  queueMicrotask(() => {
    if (!document.hidden) for (const event of events) showEvent(session, event, handBefore);
  });
  narrateAloud(session, before);
  const [race, was] = [table.race, before?.table.race];
  if (race?.stage !== was?.stage || race?.id !== was?.id) callTheRace(session);
  if (usesKeyboard && table.step !== before?.table.step) guardChange(focusNextMove);
}

/**
 * Sets up the dialogs that an event leads to.
 * @param {Session} session
 * @param {GameEvent} event
 */
function prepare(session, event) {
  session.listener.note(event);
  if (event.type === "race_decided") {
    session.verdict = event;
    session.after("verdict", VERDICT_MS, () => session.set({ verdict: null }));
  } else if (event.type === "race_started") {
    session.verdict = null;
  } else if (event.type === "round_ended") {
    session.counted = null;
    session.after("result", LAST_CARD_MS, () => revealResult(session));
  }
}

/** @param {Session} session */
function revealResult(session) {
  const result = session.isPlaying && session.game.result;
  if (!result) return session.set({ counted: Infinity });
  const isWon = isTriumph(session, result);
  if (isWon) confetti();
  playSound(isWon ? "win" : "end");
  speak(`${resultTitle(session, result)} ${isWon ? "" : t("result.well_played")}`);

  const most = Math.max(...result.hands.map((hand) => hand.cards.length));
  /** @param {number} counted */
  const count = (counted) => {
    session.set({ counted: counted < most ? counted : Infinity });
    if (counted > 0) playSound("count", true);
    if (counted < most)
      session.after("result", Math.min(500, COUNTING_MS / most), () => count(counted + 1));
  };
  if (isCalm() || session.table.settings.target === null) session.set({ counted: Infinity });
  else count(0);
}

/**
 * On a shared device, a card drawn behind the cover is not read out to the room.
 * @param {Session} session
 * @param {GameEvent} event
 */
function withoutSecrets(session, event) {
  return event.type === "drew" && event.seat !== session.hand?.seat
    ? { ...event, card: null }
    : event;
}

/**
 * @param {Session} session
 * @param {Update | null} before
 */
function narrateAloud(session, before) {
  const { table, events } = session.update;
  const whisper = session.game.silent;
  const { text, isCall } = prompt(session);
  const wasHint = before?.you.hands.find((hand) => hand.seat === session.near)?.hint;
  const isNew =
    table.step !== before?.table.step ||
    table.lesson !== before?.table.lesson ||
    Boolean(session.hand?.hint && session.hand.hint !== wasHint);
  const isStillDrawing = events.some((event) => event.type === "drew" && event.cause === "turn");

  if (table.lesson) {
    if (!isNew || session.game.result) return;
    announce(text);
    speak(text, { whisper, politely: true });
    return;
  }
  const spoken = events.filter(
    (event) =>
      SPOKEN.includes(event.type) ||
      (event.type === "played" && event.fit === "wild") ||
      (event.type === "drew" && event.cause === "talk"),
  );
  const lines = spoken.map((event) =>
    narrate(event.type === "drew" ? { ...event, card: null } : event, table.seats, session.game),
  );
  if (isCall && isNew) {
    announce(text);
    if (!isStillDrawing) playSound("turn", whisper);
    // A hint names a card in the hand, so it is not said to a room that may hold an opponent.
    const isSecret = session.hand?.hint && table.seats.filter((seat) => seat.person).length > 1;
    if (!isSecret && !(isStillDrawing && text === t("turn.draw"))) lines.push(text);
  }
  if (lines.length) speak(lines.join(" "), { whisper, politely: true });
}

/** @param {Session} session */
function callTheRace({ table, stopwatch, listener }) {
  const stage = table.race?.stage;
  if (stage !== "warning" && stage !== "prompt") return;
  if (stage === "warning" && stopwatch.slip) {
    const why = t(`race.again_${stopwatch.slip}`);
    playSound("wrong");
    announce(why);
    return speak(why, { politely: true });
  }
  const text = t(stage === "prompt" ? "race.go" : "race.ready");
  if (stage === "prompt") announce(text);
  if (stage === "prompt" && listener.hearsShouts) {
    // Nothing is heard while the game makes a sound, so it must be done before anyone can react.
    stopSpeaking();
    return playSound("blip");
  }
  playSound(stage === "prompt" ? "go" : "ready");
  if (stage === "prompt" || !table.lesson) speak(text);
}

/** @param {Session} session */
function tellNewHost({ table }) {
  notify(t("people.now_host"), icon("crown"));
  speak(t("people.now_host"), { whisper: table.game?.silent });
}
