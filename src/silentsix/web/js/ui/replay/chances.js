/** The expert's estimate for each choice of the player on turn. */

import { partsOf } from "../../core/cards.js";
/** @import { Chance, Replay } from "../../core/protocol.js" */
/** @import { Viewer } from "./viewer.js" */
import { cardBack, cardFace, mascot } from "../art.js";
import { h } from "../dom.js";
import { language, nameOf, playName, t } from "../i18n.js";
import { toggle } from "../parts/controls.js";

/**
 * @param {Viewer} viewer
 * @param {Replay} replay
 */
export function chancesPanel(viewer, replay) {
  const { showsChances } = viewer;
  return h(
    "div.panel.stack",
    {},
    toggle(mascot("expert"), t("chances.show"), showsChances, (on) => viewer.showChances(on)),
    showsChances && estimates(viewer, replay),
  );
}

/**
 * @param {Viewer} viewer
 * @param {Replay} replay
 */
function estimates({ chances, index, players }, { frames }) {
  const { turn } = frames[index].game;
  if (!chances) return h("p", {}, t("hint.thinking"));
  if (turn === null || chances.length === 0) return h("p", {}, t("chances.none"));
  const rows = chances.map((chance) => row(chance, chance.move === frames[index + 1]?.move));
  return [
    h("p", {}, t("chances.title", { name: nameOf(players[turn]) })),
    h("ol.chances", {}, rows),
  ];
}

/**
 * @param {Chance} estimate
 * @param {boolean} wasChosen
 */
function row({ move, chance }, wasChosen) {
  const { verb, card, color } = partsOf(move);
  const name = card ? playName(card, color) : t(`chances.${verb}`);
  return h(
    "li",
    { class: { chosen: wasChosen } },
    card ? cardFace(card) : cardBack(),
    h("span", {}, name, wasChosen && card && h("b", {}, ` (${t("chances.chosen")})`)),
    h("span.gauge", { vars: { share: `${chance * 100}%` } }),
    h("b", {}, chance.toLocaleString(language, { style: "percent" })),
  );
}
