/** Asking the owl what it would play. */

import { partsOf } from "../../core/cards.js";
/** @import { Session } from "../../core/session.js" */
import { animal, cardBack, character, icon, picture, shape } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { avatar, judged } from "../parts/controls.js";

/** @param {Session} session */
export function hintButton(session) {
  const { hand, table } = session;
  // While the child looks, the owl's coming would tell that there is a choice.
  const least = session.help.isWithheld || hand?.hint ? 1 : 2;
  if (!table.settings.hints || !hand || hand.moves.length < least) return null;
  const props = {
    type: "button",
    class: { thinking: hand.hint === "thinking" },
    "aria-label": t("hint"),
    title: t("hint"),
    onclick: () => session.sendNow({ type: "hint", seat: hand.seat }),
  };
  // In a puzzle nothing points at a card, so a child who is stuck is shown whom to ask.
  const nudge =
    session.isPuzzle && !hand.hint && h("span.pointer", { key: table.step }, picture("pointer"));
  return h("button.owl", props, animal("owl"), h("b", {}, "?"), nudge);
}

/**
 * The owl's card and colour, once it has answered.
 * @param {Session} session
 */
export const advice = ({ hand }) => partsOf(hand?.hint ?? "");

export const owlBadge = () => h("span.badge.advised", {}, animal("owl"));

/** @param {Session} session the owl's reason, for a child who cannot read it */
export function whyPictures({ you: { why }, table }) {
  const who = why?.seat !== undefined && avatar(table.seats[why.seat]);
  const color = why?.color ? shape(why.color) : null;
  /** @type {Record<string, import("../dom.js").Content>} */
  const pictures = {
    goes_out: picture("trophy"),
    only_one: judged("yes", cardBack()),
    again: [character("lazy"), icon("again")],
    skips: [who, picture("zzz")],
    had_none: [who, judged("no", color)],
    keep_wild: [character("wild"), icon("last")],
    costly: [icon("trophy"), icon("minus")],
    plenty: [color, color],
    have_color: color,
  };
  return h("span.why", { "aria-hidden": true }, pictures[why?.kind ?? ""]);
}
