/** How each animal sounds: in the device's voice, or failing that as a babble. */

import { vowel } from "./notes.js";

/** @type {Record<string, [pitch: number, pace: number]>} where 1 is the narrator's */
const VOICES = {
  lion: [0.4, 0.95],
  android: [0.5, 1.15],
  bear: [0.6, 0.8],
  turtle: [0.75, 0.65],
  frog: [0.8, 1.25],
  owl: [0.9, 0.85],
  panda: [1.15, 0.75],
  raccoon: [1.25, 1.3],
  fox: [1.35, 1.1],
  pig: [1.5, 0.9],
  cat: [1.65, 1],
  monkey: [1.8, 1.4],
  rabbit: [2, 1.2],
};

/** @type {Record<string, number[]>} a child's, in hertz */
const FORMANTS = {
  a: [950, 1500],
  e: [620, 2300],
  i: [420, 2800],
  o: [600, 1050],
  u: [450, 950],
};
const SYLLABLE_SECONDS = 0.15;
const MOST_SYLLABLES = 5;

/** @param {string} [animal] perhaps one that is newer than this page */
export function voiceOf(animal = "") {
  const [pitch, pace] = VOICES[animal] ?? [1, 1];
  return { pitch, pace };
}

/**
 * The words' own vowels, so that a phrase always has the same tune. The last is drawn out.
 * @type {(animal: string, text: string) => import("./notes.js").Note[]}
 */
export function babble(animal, text) {
  const { pitch, pace } = voiceOf(animal);
  const plain = text.normalize("NFD").toLowerCase();
  const vowels = (plain.match(/[aeiou]+/g) ?? ["a"]).slice(0, MOST_SYLLABLES);
  const gap = SYLLABLE_SECONDS / pace;
  return vowels.map(([letter], index) => {
    const isLast = index === vowels.length - 1;
    const step = (text.charCodeAt(index * 2) || 0) % 5;
    const hertz = (90 + 170 * pitch) * 2 ** (step / 12);
    const more = { to: hertz * (isLast ? 0.8 : 1.1), formants: FORMANTS[letter] };
    return vowel(index * gap, gap * (isLast ? 2 : 0.9), hertz, more);
  });
}

/** One short syllable, for a phrase that another device is saying. @param {string} animal */
export const chirp = (animal) => [{ ...babble(animal, "")[0], length: 0.09, volume: 0.5 }];
