/** A player as the others see them. */

/** @import { Seat } from "../../core/protocol.js" */
/** @import { Session } from "../../core/session.js" */
import { cardBack, icon } from "../art.js";
import { h } from "../dom.js";
import { nameOf, t } from "../i18n.js";
import { avatar } from "../parts/controls.js";
import { reportButton, timeLeft } from "./talk.js";
import { voiceMark } from "./voice-chat.js";

const MOST_BACKS = 7;

/**
 * A seat's player as they look now.
 * @param {Session} session
 * @param {number} number
 */
export function playerAt(session, number) {
  const hat = session.profileAt(number)?.choices.hat;
  return { ...session.table.seats[number], hat, face: session.faces.of(number) };
}

/**
 * @param {Seat} seat
 * @param {number} number
 */
export function seatAvatar(seat, number) {
  const mark = seat.bot ? "robot" : !seat.present && "wifi-off";
  return avatar(seat, mark && h("span.mark", {}, icon(mark)), voiceMark(number));
}

/**
 * @param {Session} session
 * @param {number} number
 * @param {string} side
 */
export function seatView(session, number, side) {
  const { game, table } = session;
  const seat = playerAt(session, number);
  const count = game.hand_sizes[number];
  const hasTurn = game.turn === number && game.phase === "turn";
  // It would give a sum away.
  const isHidden = table.settings.target === null || session.results.sums.length > 0;
  const score = isHidden ? null : game.scores[number];
  const shown = Math.min(count, MOST_BACKS);
  const backs = Array.from({ length: shown }, (_, index) =>
    h("span.back", { vars: { index: index - (shown - 1) / 2 } }, cardBack()),
  );
  const facts = [
    t("seat.cards", { name: nameOf(seat), count }),
    score !== null && t("points", { count: score }),
    hasTurn && t("seat.turn"),
    !seat.present && !seat.bot && t("seat.away"),
  ];
  return h(
    "div.seat",
    { key: number, class: { [side]: true, turn: hasTurn }, "data-seat": number },
    h(
      "div.figure",
      { role: "img", "aria-label": facts.filter(Boolean).join(", ") },
      h("span.holding", {}, backs, h("span.count", { class: { last: count === 1 } }, count)),
      seatAvatar(seat, number),
      table.reports.some((each) => each.seat === number) &&
        h("span.heard", {}, icon("ear"), timeLeft(session, number) || "?"),
      h("span.tag", {}, h("bdi", {}, nameOf(seat))),
      score !== null && h("span.score", {}, icon("trophy"), score),
    ),
    reportButton(session, number),
  );
}
