/**
 * The game's pictures, as references into the sprite files in web/art.
 *
 * Every function describes a decorative <svg> with a viewBox and no size:
 * the caller sizes it in CSS and puts any label on the element around it.
 */

import { find, h } from "./dom.js";

const SHEETS = ["cards", "animals", "phrases", "icons"];

const CARD_BOX = "0 0 250 350";
const LOGO_BOX = "0 0 360 260";
// A symbol scales to fill the box it is used in, so one square serves them all.
const SQUARE_BOX = "0 0 100 100";

/** Puts the sheets in the page, so that every picture is there even while the server is not. */
export async function loadArt() {
  const load = async (/** @type {string} */ name) => {
    const response = await fetch(new URL(`../../art/${name}.svg`, import.meta.url));
    return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  };
  find("#sprites")?.append(...(await Promise.all(SHEETS.map(load))));
}

/**
 * @param {string} className
 * @param {string} id a symbol in one of the sheets
 * @param {string} [viewBox]
 */
function sprite(className, id, viewBox = SQUARE_BOX) {
  const use = h("use", { href: `#${id}` });
  return h(`svg.${className}`, { viewBox, "aria-hidden": true, focusable: "false" }, use);
}

/**
 * The face of a card, 5 wide by 7 high. Its left 45% is enough to read it.
 * @param {string} card such as "R7" or "B10"
 */
export function cardFace(card) {
  return sprite("card-art", card, CARD_BOX);
}

/**
 * The back of a card.
 */
export function cardBack() {
  return sprite("card-art", "card-back", CARD_BOX);
}

/**
 * A colour's own shape: heart, star, clover or drop.
 * @param {string} colour "red", "yellow", "green" or "blue"
 */
export function shape(colour) {
  return sprite("shape", `shape-${colour}`);
}

/**
 * The character of a special card, without the card.
 * @param {string} name "wild", "silent", "pair", "lazy" or "talkative"
 */
export function character(name) {
  return sprite("character", `character-${name}`);
}

/**
 * An avatar.
 * @param {string} name for people "fox", "bear", "cat", "rabbit", "panda", "frog",
 *   "pig" or "lion"; for bots "turtle", "monkey", "raccoon" or "owl"
 */
export function animal(name) {
  return sprite("animal", name);
}

/**
 * A picture phrase.
 * @param {string} name "hello", "well-done", "oh-no", "ha-ha", "wow", "your-turn",
 *   "thanks" or "watch-out"
 */
export function phrase(name) {
  return sprite("phrase", name);
}

/**
 * An interface icon, drawn in the current text colour.
 * @param {string} name the id of a symbol in icons.svg, such as "play" or "sound-off"
 */
export function icon(name) {
  return sprite("icon", name);
}

/**
 * A full-colour picture.
 * @param {string} name "pointer", "trophy", "zzz", "moon", "sun", "medal", "chick", "sparkle",
 *   "ear", "room-alone" or "room-shared"
 */
export function picture(name) {
  return sprite("picture", `picture-${name}`);
}

/**
 * The hushing mouse before a fan of cards, 18 wide by 13 high.
 */
export function logo() {
  return sprite("logo", "logo", LOGO_BOX);
}
