/** The middle of the table: both piles, and the colour in force. */

/** @import { Game } from "../../core/protocol.js" */
/** @import { Session } from "../../core/session.js" */
import { cardBack, cardFace, shape } from "../art.js";
import { h } from "../dom.js";
import { cardName, t } from "../i18n.js";
import { pointer } from "./hand.js";
import { tilt } from "./layout.js";

/** @param {Session} session */
export const piles = (session) => h("div.piles", {}, drawPile(session), discardPile(session.game));

/** @param {Game} game */
export function discardPile({ discards, color }) {
  const top = discards[discards.length - 1];
  const cards = discards.map((card) =>
    h("span.discard", { key: card, vars: { tilt: `${tilt(card)}deg` } }, cardFace(card)),
  );
  const label = t("pile.discard", { card: cardName(top), color: t(`color.${color}`) });
  return h(
    "div.discard-pile",
    { role: "img", "aria-label": label, "data-top": top, "data-color": color },
    cards,
    h("span.in-force", { key: color }, shape(color)),
  );
}

/** @param {Session} session */
function drawPile(session) {
  const { hand, game } = session;
  const move = `${session.near} draw`;
  const isWanted = session.help.shown.mustDraw;
  const label = t("pile.draw", { count: game.draw_pile });
  const depth = Math.min(3, Math.ceil(game.draw_pile / 4));
  const stack = [
    Array.from({ length: depth }, (_, index) => h("span.back", { vars: { index } }, cardBack())),
    h("span.count", {}, game.draw_pile),
  ];
  if (!hand) return h("div.draw-pile", { role: "img", "aria-label": label }, stack);
  const props = {
    type: "button",
    class: { wanted: isWanted },
    "aria-label": label,
    "data-focus": isWanted,
    "data-repeats": true,
    onclick: () => session.sendNow({ type: "move", move }),
  };
  return h("button.draw-pile", props, stack, isWanted && pointer(session));
}
