/** The narrator. */

import { language } from "./i18n.js";
import { prefs } from "./prefs.js";
import { needsTap } from "./sound.js";

const WHISPER = 0.25;

let waiting = 0;

/**
 * @param {string} text
 * @param {{whisper?: boolean, politely?: boolean}} [manner] politely: let one sentence finish first
 */
export function speak(text, { whisper = false, politely = false } = {}) {
  if (!window.speechSynthesis || prefs.muted || !prefs.speech) return;
  if (document.hidden || needsTap()) return;
  // Online voices send their text, players' names included, to somebody's server.
  const voices = speechSynthesis.getVoices();
  const voice = voices.find((each) => each.localService && each.lang.startsWith(language));
  if (!voice && voices.some((each) => !each.localService)) return;

  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = voice?.lang ?? language;
  if (voice) utterance.voice = voice;
  utterance.volume = whisper ? WHISPER : 1;
  utterance.onend = () => {
    waiting = Math.max(0, waiting - 1);
  };
  // Never a backlog: old news gives way.
  if (!politely || waiting > 1) stopSpeaking();
  waiting += 1;
  speechSynthesis.speak(utterance);
}

export function stopSpeaking() {
  waiting = 0;
  window.speechSynthesis?.cancel();
}

/** Safari speaks later only if it has once been asked to from inside a tap. */
export function unlockSpeech() {
  if (!prefs.muted) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}
