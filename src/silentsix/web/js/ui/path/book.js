/** The sticker book. */

/** @import { Content } from "../dom.js" */
import { COLORS } from "../../core/cards.js";
import {
  animal,
  cardBack,
  cardFace,
  character,
  giftBack,
  hat,
  icon,
  phrase,
  picture,
  scenery,
  shape,
  star,
  sticker,
} from "../art.js";
import { h } from "../dom.js";
import { judged } from "../parts/controls.js";
import { spread } from "./ideas.js";

export { sticker };

/** @typedef {{name: string, isEarned: boolean, gift?: string}} Sticker */

const then = icon("next");
const trophy = picture("trophy");
const flag = scenery("flag");
const cards = (/** @type {string[]} */ ...names) => spread(names.map(cardFace));
const backs = (/** @type {number} */ count) => spread(Array(count).fill(cardBack()));

/** @type {Record<string, Content>} */
const WAYS = {
  lesson: [picture("chick"), then, flag],
  first_round: [backs(2), then, flag],
  first_win: [phrase("your-turn"), then, trophy],
  race: [cards("R10", "B10"), icon("quick"), picture("pointer")],
  silence: [picture("moon"), character("silent"), picture("sun")],
  pair: [cardFace("G7"), icon("swap"), cardFace("R11")],
  wild_out: [cardFace("R1"), then, trophy],
  hush: [cardFace("B6"), then, picture("moon")],
  wake: [cardFace("G10"), then, picture("sun")],
  eights: [cardFace("Y8"), then, cardFace("B8")],
  rainbow: COLORS.map(shape),
  no_draw: [judged("no", cardBack()), then, trophy],
  comeback: [h("span.heap", {}, backs(5), backs(5)), then, trophy],
  kind: [icon("talk"), then, phrase("well-done")],
  together: [animal("fox"), cardBack(), animal("rabbit")],
  hundred: [h("b", {}, 100), flag],
  owl: [animal("owl"), then, trophy],
  three_stars: [true, true, true].map(star),
  chapter: [scenery("puzzle-box"), then, flag],
  path: [scenery("puzzle-box"), then, scenery("home-finish")],
};

/** @param {string} name a sticker's */
export const howToEarn = (name) => h("span.pictured.how", { "aria-hidden": true }, WAYS[name]);

/**
 * @param {object} book
 * @param {Sticker[]} book.stickers
 * @param {(sticker: Sticker) => void} book.onPick
 * @param {(sticker: Sticker) => string} book.labelOf
 */
export function bookView({ stickers, onPick, labelOf }) {
  const places = stickers.map((each) => {
    const { name, isEarned, gift } = each;
    return h(
      "button.place",
      {
        key: name,
        type: "button",
        "data-sticker": name,
        "aria-label": labelOf(each),
        class: { earned: isEarned },
        onclick: () => onPick(each),
      },
      sticker(name),
      !isEarned && howToEarn(name),
      gift && h("span.gift", {}, gift.startsWith("hat-") ? hat(gift) : giftBack(gift)),
    );
  });
  return h("div.book", {}, places);
}
