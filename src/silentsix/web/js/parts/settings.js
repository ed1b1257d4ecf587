/** The choices that shape a game, for the solo screen, the lobby and the menu alike. */

/** @import { Pace, Settings } from "../protocol.js" */
import { animal, character, icon } from "../art.js";
import { t } from "../i18n.js";
import { choice, toggle } from "./controls.js";

/** @typedef {(changes: Partial<Settings>) => void} Change */

/** @type {Record<string, string>} */
export const MASCOTS = { gentle: "turtle", random: "monkey", clever: "raccoon", expert: "owl" };
/** @type {Pace[]} */
const PACES = ["slow", "normal", "quick"];

/** @param {string} bot */
export function mascot(bot) {
  return animal(MASCOTS[bot]);
}

/**
 * @param {Settings} settings
 * @param {Change} change
 */
export function lengthChoice({ target }, change) {
  const options = [
    { value: null, label: t("length.one_round"), picture: icon("one-round") },
    {
      value: target ?? 100,
      label: t("length.to", { target: target ?? 100 }),
      picture: icon("trophy"),
    },
  ];
  return choice(t("length"), options, target, (value) => change({ target: value }));
}

/**
 * @param {Settings} settings
 * @param {Change} change
 */
export function paceChoice({ pace }, change) {
  const options = PACES.map((value) => ({
    value,
    label: t(`pace.${value}`),
    picture: icon(value),
  }));
  return choice(t("pace"), options, pace, (value) => change({ pace: value }));
}

/**
 * @param {Settings} settings
 * @param {Change} change
 */
export function houseRules(settings, change) {
  return [
    toggle(character("silent"), t("rule.silence"), settings.silence, (on) =>
      change({ silence: on }),
    ),
    toggle(character("talkative"), t("rule.race"), settings.race, (on) => change({ race: on })),
    toggle(icon("draw"), t("rule.draw_one"), settings.draw_one, (on) => change({ draw_one: on })),
  ];
}

/**
 * @param {Settings} settings
 * @param {Change} change
 */
export function hintsToggle({ hints }, change) {
  return toggle(mascot("expert"), t("hint.allow"), hints, (on) => change({ hints: on }));
}

/**
 * What a host may change at any time, besides the pace.
 * @param {Settings} settings
 * @param {Change} change
 */
export function hostSettings(settings, change) {
  const clocks = [null, 15, 30, 60].map((value) => ({
    value,
    label: value ? t("seconds", { value }) : t("off"),
  }));
  return [
    hintsToggle(settings, change),
    choice(t("turn_clock"), clocks, settings.turn_seconds, (value) =>
      change({ turn_seconds: value }),
    ),
    toggle(icon("door"), t("open_door"), settings.open_door, (on) => change({ open_door: on })),
  ];
}
