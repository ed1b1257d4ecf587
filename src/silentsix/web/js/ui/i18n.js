/** The page's language, and its words. */

import { wordsIn } from "../core/words.js";
import { prefs } from "../device/storage.js";

export const LANGUAGES = { en: "English", es: "Español", fr: "Français", de: "Deutsch" };

export let words = wordsIn("en", {}, console.error);
export let { language, t, nameOf, namesOf, cardName, playName, refusalText, botName, seconds } =
  words;

/** Loads the chosen language, or else the first of the browser's that we have. */
export async function loadLanguage() {
  const wishes = [prefs.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  const chosen = wishes.find((code) => code && code in LANGUAGES) ?? "en";
  const response = await fetch(new URL(`../../messages/${chosen}.json`, import.meta.url));
  words = wordsIn(chosen, await response.json(), console.error);
  ({ language, t, nameOf, namesOf, cardName, playName, refusalText, botName, seconds } = words);
  document.documentElement.lang = chosen;
}
