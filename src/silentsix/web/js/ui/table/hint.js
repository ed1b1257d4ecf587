/** Asking the owl what it would play. */

import { partsOf } from "../../core/cards.js";
/** @import { Session } from "../../core/session.js" */
import { animal } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

/** @param {Session} session */
export function hintButton(session) {
  const { hand, table } = session;
  if (!table.settings.hints || !hand || hand.moves.length < 2) return null;
  const props = {
    type: "button",
    class: { thinking: hand.hint === "thinking" },
    "aria-label": t("hint"),
    title: t("hint"),
    onclick: () => session.sendNow({ type: "hint", seat: hand.seat }),
  };
  return h("button.owl", props, animal("owl"), h("b", {}, "?"));
}

/**
 * The owl's card and colour, once it has answered.
 * @param {Session} session
 */
export const advice = ({ hand }) => partsOf(hand?.hint ?? "");

export const owlBadge = () => h("span.badge.advised", {}, animal("owl"));
