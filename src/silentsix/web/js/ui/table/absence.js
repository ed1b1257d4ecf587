/** What a guest sees while the inviter's device cannot be reached. */

/** @import { Absence } from "../../net/transport.js" */
import { icon } from "../art.js";
import { h } from "../dom.js";
import { nameOf, t } from "../i18n.js";
import { avatar } from "../parts/controls.js";
import { messagePage } from "../parts/top-bar.js";

/** @param {Absence} absence */
export function absencePage(absence) {
  const [picture, title, advice] = parts(absence);
  return messagePage(picture, title, h("p", { role: "status" }, advice));
}

/** @param {Absence} absence */
export function absenceSign(absence) {
  const [picture, title, advice] = parts(absence);
  const words = h("span", {}, h("b", {}, title), absence.trouble && h("span.small", {}, advice));
  return h("p.reconnecting.absence", {}, picture, words);
}

/**
 * @param {Absence} absence
 * @returns {[import("../dom.js").View, string, string]}
 */
function parts({ inviter, trouble }) {
  const name = nameOf(inviter);
  const picture = avatar(inviter, h("span.mark", {}, icon(trouble ? "wifi-off" : "clock")));
  const title = t(trouble ? "absence.cannot" : "absence.waiting", { name });
  const advice = trouble === "no_webrtc" ? "refused.no_webrtc" : `absence.${trouble ?? "away"}`;
  return [picture, title, t(advice, { name })];
}
