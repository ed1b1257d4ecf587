/** How a game differs from the usual one, in a few pictures and words. */

/** @import { Content } from "../dom.js" */
/** @import { Settings } from "../../core/protocol.js" */
import { cardBack, character, icon } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { judged } from "./controls.js";

/**
 * @param {Settings} settings
 * @returns {[Content, string][]}
 */
export function houseRulesOn({ target, hand_size, draw_one, silence, race }) {
  /** @type {([Content, string] | false)[]} */
  const rules = [
    target !== null && [icon("trophy"), t("length.to", { target })],
    hand_size !== null && [cardBack(), t("rule.cards_each", { count: hand_size })],
    draw_one && [icon("draw"), t("rule.draw_one")],
    !silence && [judged("no", character("silent")), t("rule.no_silence")],
    !race && [judged("no", character("talkative")), t("rule.no_race")],
  ];
  return rules.filter((rule) => rule !== false);
}

/** @param {Settings} settings */
export function houseRuleList(settings) {
  const items = houseRulesOn(settings).map(([picture, text]) => h("li", {}, picture, text));
  return items.length ? h("ul.house-rules", { "aria-label": t("rule.house") }, items) : null;
}
