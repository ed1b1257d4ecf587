/** The ear that shows for as long as the game is listening. */

import { isListening } from "../../device/listening.js";
import { picture } from "../art.js";
import { findAll, h } from "../dom.js";
import { t } from "../i18n.js";

/** The ear is still at the first, and at its widest at the second, in decibels below full scale. */
const [FAINT, LOUD] = [-55, -20];
const SIZES = 4;
/** Drawing the ear for every frame would cost more than the detector does. */
const POSE_MS = 150;

let posedAt = 0;

export function listeningSign() {
  const props = { role: "img", "aria-label": t("listen.on"), title: t("listen.on") };
  return isListening() && h("span.ear", props, picture("ear"));
}

/**
 * @param {number} level
 * @param {boolean} isVoice
 */
export function showLevel(level, isVoice) {
  const isDue = performance.now() - posedAt > POSE_MS;
  if (isDue) posedAt = performance.now();
  const share = (20 * Math.log10(level) - FAINT) / (LOUD - FAINT);
  const size = String(Math.round(SIZES * Math.min(1, Math.max(0, share))) / SIZES);
  for (const each of findAll(".ear")) {
    if (isDue) each.style.setProperty("--level", size);
    each.toggleAttribute("data-voice", isVoice);
  }
}
