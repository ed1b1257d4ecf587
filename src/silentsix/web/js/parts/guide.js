/** The rules in pictures, for the guide during play and for the printed leaflet. */

/** @import { Content } from "../dom.js" */
import { animal, cardBack, cardFace, character, icon, picture, shape } from "../art.js";
import { COLORS } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openDialog } from "../shell.js";
import { button, dialog } from "./controls.js";

export function ruleList() {
  const then = icon("next");
  const yes = h("span.yes", {}, icon("check"));
  /** @type {Record<string, Content>} */
  const pictures = {
    color: [cardFace("R5"), then, cardFace("R9"), yes],
    number: [cardFace("B4"), then, cardFace("Y4"), yes],
    draw: [h("span.no", {}, icon("no")), then, cardBack(), icon("draw")],
    wild: [cardFace("R1"), then, h("span.four", {}, COLORS.map(shape))],
    silent: [cardFace("B6"), then, character("silent"), picture("moon")],
    talk: [picture("moon"), icon("talk"), then, cardBack()],
    pair: [cardFace("G7"), icon("swap"), cardFace("R11"), yes],
    lazy: [cardFace("Y8"), then, animal("bear"), picture("zzz")],
    talkative: [cardFace("G10"), then, picture("sun"), icon("talk")],
    race: [cardFace("R10"), cardFace("B10"), then, character("talkative")],
    win: [cardFace("G3"), then, animal("fox"), picture("trophy")],
    score: [cardFace("B8"), icon("equals"), h("b", {}, "\u22128")],
  };
  const rules = Object.entries(pictures).map(([rule, rebus]) =>
    h("li", {}, h("div.rebus", { "aria-hidden": true }, rebus), h("p", {}, t(`guide.${rule}`))),
  );
  return h("ul.rules", {}, rules);
}

/** @param {string} kind */
export function guideButton(kind) {
  const open = () => openDialog(() => dialog("guide", t("guide"), ruleList()));
  return button("help", t("guide"), open, { kind });
}
