/** Each chapter's idea, told in cards. */

/** @import { Content, View } from "../dom.js" */
import { cardFace, icon, picture, shape } from "../art.js";
import { h } from "../dom.js";
import { avatar, judged } from "../parts/controls.js";

/** @param {View[]} cards */
export const spread = (cards) => h("span.spread", {}, cards);

/**
 * The other player, with a card or a mood.
 * @param {View} what
 */
const rival = (what) => h("span.rival", {}, avatar({ animal: "turtle" }), what);

const then = icon("next");
const wild = cardFace("R1");
const fits = (/** @type {string} */ card) => judged("yes", cardFace(card));
const misfit = (/** @type {string} */ card) => judged("no", cardFace(card));
const stuck = rival(misfit("R9"));
const blues = spread(["B3", "B5", "B9"].map(cardFace));

/** @type {Record<string, [whole: Content, compact: Content]>} */
const IDEAS = {
  color: [
    [cardFace("R5"), then, fits("R9"), misfit("B3")],
    [cardFace("R5"), shape("red"), cardFace("R9")],
  ],
  number: [
    [cardFace("B4"), then, fits("Y4"), misfit("G9")],
    [cardFace("B4"), icon("equals"), cardFace("Y4")],
  ],
  pair: [
    [cardFace("G7"), icon("swap"), fits("R11")],
    [cardFace("G7"), icon("swap"), cardFace("R11")],
  ],
  eights: [
    [cardFace("Y8"), then, rival(picture("zzz")), then, fits("Y3")],
    [cardFace("Y8"), icon("again"), cardFace("B8")],
  ],
  wild_last: [
    [spread(["G3", "G5"].map(cardFace)), then, fits("R1"), then, picture("trophy")],
    [wild, then, picture("trophy")],
  ],
  name_color: [
    [wild, then, judged("yes", shape("blue")), then, blues],
    [wild, then, shape("blue")],
  ],
  block: [
    [cardFace("R4"), then, fits("B4"), then, stuck],
    [cardFace("B4"), then, stuck],
  ],
  force: [
    [cardFace("G5"), then, rival(cardFace("Y5")), then, fits("Y9")],
    [rival(cardFace("Y5")), then, cardFace("Y9")],
  ],
};

/**
 * @param {string} idea
 * @param {{compact?: boolean}} [options] compact is three pictures, for a signpost
 */
export function ideaPictures(idea, { compact = false } = {}) {
  const pictures = IDEAS[idea]?.[compact ? 1 : 0];
  return h("span.pictured.idea", { "aria-hidden": true, class: { compact } }, pictures);
}
