/** Reads words aloud, in the page's language, with a voice of the device's own. */

import { excuses, needsTap } from "./sound.js";
import { prefs } from "./storage.js";

const WHISPER = 0.25;
/** A wireless loudspeaker is late, and a room rings on. */
const ECHO_MS = 400;
/** Some browsers now and then fail to say that a sentence has ended. */
const LONGEST_MS = 15_000;

/** Apple's joke and robot voices, which come first in its list. */
const NOVELTY =
  /eloquence|speech\.synthesis\.voice\.(?!Alex)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** @type {Set<SpeechSynthesisUtterance>} */
const unfinished = new Set();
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

/**
 * @param {string} text
 * @param {{whisper?: boolean, politely?: boolean}} [manner] politely: let one sentence finish first
 */
export function speak(text, { whisper = false, politely = false } = {}) {
  const voice = chooseVoice();
  if (!voice || prefs.muted || !prefs.speech || document.hidden || needsTap()) return;

  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = voice.lang;
  utterance.voice = voice;
  utterance.volume = whisper ? WHISPER : 1;
  utterance.onend = utterance.onerror = () => unfinished.delete(utterance);
  setTimeout(() => unfinished.delete(utterance), LONGEST_MS);
  // Never a backlog: old news gives way.
  if (!politely || unfinished.size > 1) stopSpeaking();
  unfinished.add(utterance);
  excuses.addWhile(() => unfinished.has(utterance), ECHO_MS);
  speechSynthesis.speak(utterance);
}

export function stopSpeaking() {
  unfinished.clear();
  window.speechSynthesis?.cancel();
}

/** Safari speaks later only if it has once been asked to from inside a tap. */
export function unlockSpeech() {
  if (isUnlocked || prefs.muted) return;
  isUnlocked = true;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}
