/** Reads words aloud, in the page's language, with a voice of the device's own. */

import { babble, voiceOf } from "../core/animal-voices.js";
import { excuses, needsTap, play } from "./sound.js";
import { prefs } from "./storage.js";

const WHISPER = 0.25;
const MOST_WAITING = 3;
/** A wireless loudspeaker is late, and a room rings on. */
const ECHO_MS = 400;
/** Some browsers now and then fail to say that a sentence has ended. */
const LONGEST_MS = 15_000;

/** Apple's joke and robot voices, which come first in its list. */
const NOVELTY =
  /eloquence|speech\.synthesis\.voice\.(?!Alex)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** @type {Map<SpeechSynthesisUtterance, (isFinished: boolean) => void>} */
const unfinished = new Map();
const ofAnimals = new WeakSet();
let isUnlocked = false;

/** The best of the device's own voices for the language. Online ones would be sent players' names. */
export function chooseVoice() {
  const language = document.documentElement.lang;
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    (NOVELTY.test(voice.voiceURI) || NOVELTY.test(voice.name) ? 0 : 4) +
    (voice.default ? 2 : 0) +
    (navigator.languages.includes(voice.lang.replace("_", "-")) ? 1 : 0);
  return (window.speechSynthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language)
    .sort((a, b) => merit(b) - merit(a))
    .at(0);
}

export const canSpeak = () =>
  prefs.speech && !prefs.muted && !document.hidden && !needsTap() && chooseVoice() !== undefined;

/**
 * @param {string} text
 * @param {{whisper?: boolean, politely?: boolean, animal?: string, signal?: AbortSignal}} [manner]
 *   politely: let one sentence finish first; animal: who says it, if not the narrator
 * @returns {Promise<boolean>} whether the words were said to the end
 */
export async function speak(text, { whisper = false, politely = false, animal, signal } = {}) {
  const voice = canSpeak() && chooseVoice();
  if (!voice) {
    const until = animal ? play(babble(animal, text), whisper) : 0;
    // Unlike a chime, this could pass for talk on the room's other devices.
    if (until) excuses.addWhile(() => performance.now() < until, ECHO_MS);
    return false;
  }

  const utterance = new SpeechSynthesisUtterance(text);
  const { pitch, pace: rate } = voiceOf(animal);
  Object.assign(utterance, { voice, lang: voice.lang, pitch, rate, volume: whisper ? WHISPER : 1 });
  utterance.onend = () => finish(utterance, true);
  utterance.onerror = () => finish(utterance, false);
  setTimeout(finish, LONGEST_MS, utterance, false);
  signal?.addEventListener("abort", () => unfinished.has(utterance) && stopSpeaking());
  // Never a backlog: old news gives way. An animal's word or two hardly makes one.
  const sentences = [...unfinished.keys()].filter((each) => !ofAnimals.has(each)).length;
  if (!politely || sentences > 1 || unfinished.size > MOST_WAITING) stopSpeaking();
  if (animal) ofAnimals.add(utterance);
  return new Promise((done) => {
    unfinished.set(utterance, done);
    excuses.addWhile(() => unfinished.has(utterance), ECHO_MS);
    speechSynthesis.speak(utterance);
  });
}

/** @type {(utterance: SpeechSynthesisUtterance, isFinished: boolean) => void} */
function finish(utterance, isFinished) {
  unfinished.get(utterance)?.(isFinished);
  unfinished.delete(utterance);
}

export function stopSpeaking() {
  for (const utterance of unfinished.keys()) finish(utterance, false);
  window.speechSynthesis?.cancel();
}

/** Safari speaks later only if it has once been asked to from inside a tap. */
export function unlockSpeech() {
  if (isUnlocked || prefs.muted) return;
  isUnlocked = true;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}
