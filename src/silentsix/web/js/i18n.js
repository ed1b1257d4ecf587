/** Every word on the page comes from a catalogue in ../messages. */

/** @import { Player } from "./protocol.js" */
import { prefs } from "./prefs.js";

export const LANGUAGES = { en: "English", es: "Español", fr: "Français", de: "Deutsch" };

/** @type {Record<string, string>} */
let messages = {};
export let language = "en";

/** Loads the chosen language, or else the first of the browser's that we have. */
export async function loadLanguage() {
  const wishes = [prefs.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  const chosen = wishes.find((code) => code && code in LANGUAGES) ?? "en";
  const response = await fetch(new URL(`../messages/${chosen}.json`, import.meta.url));
  messages = await response.json();
  language = chosen;
  document.documentElement.lang = chosen;
}

/**
 * A message with its {placeholders} filled in. A `count` of one picks the `_one` form, if any.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const isOne =
    "count" in values && new Intl.PluralRules(language).select(Number(values.count)) === "one";
  const message = (isOne && messages[`${key}_one`]) || messages[key];
  if (message === undefined) console.error(`No message for ${key}`);
  return (message ?? key).replace(/(\b(?:de|que) )?\{(\w+)\}/g, (_, word = "", name) => {
    const value = String(values[name]);
    // "La table d’Ours"
    const elides = language === "fr" && /^[aeiou]/i.test(value.normalize("NFD"));
    return (elides ? word.replace("e ", "’") : word) + value;
  });
}

/** @param {string} code a refusal's code, perhaps one that is newer than this page */
export function refusalText(code) {
  return messages[`refused.${code}`] ?? t("refused.server_error");
}

/** @param {Player} player */
export function nameOf(player) {
  return player.name || t(`animal.${player.animal}`);
}

/** @param {Player[]} players */
export function namesOf(players) {
  return new Intl.ListFormat(language).format(players.map(nameOf));
}

/** @param {number} ms */
export function seconds(ms, digits = 2) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return t("seconds", { value: (ms / 1000).toLocaleString(language, options) });
}

/** @param {string} bot a built-in one, or "own:" and the name of somebody's own */
export function botName(bot) {
  return bot.startsWith("own:") ? bot.slice(4) : t(`bot.${bot}`);
}
