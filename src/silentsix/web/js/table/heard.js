/** The questions that a microphone leads to. */

/** @import { Question } from "./questions.js" */
/** @import { Session } from "./session.js" */
import { cardBack, picture } from "../art.js";
import { h } from "../dom.js";
import { setListening } from "../hearing/setup.js";
import { nameOf, t } from "../i18n.js";
import { avatar, button, judged } from "../parts/controls.js";

/**
 * Those that are soon out of date.
 * @param {Session} session
 * @returns {Question[]}
 */
export function heardQuestions(session) {
  const { listener, table } = session;
  if (listener.dueAt !== null) return [heardYou(session)];
  return listener.isAlarmed && !table.paused ? [whoWasIt(session)] : [];
}

/**
 * Those that can wait.
 * @param {Session} session
 * @returns {Question[]}
 */
export function listeningQuestions({ listener }) {
  const pictures = judged("no", picture("ear"));
  if (listener.trouble) {
    const text = `${t(`listen.trouble.${listener.trouble}`)} ${t("listen.buttons")}`;
    const close = () => listener.set({ trouble: null });
    const answers = [button("check", t("carry_on"), close, { kind: "go round" })];
    return [{ key: "cannot listen", pictures, text, answers }];
  }
  if (!listener.offersToStop) return [];
  const answers = [
    button("check", t("yes"), () => setListening(null)),
    button("close", t("no"), () => listener.keepListening()),
  ];
  return [{ key: "stop listening", pictures, text: t("listen.stop"), answers }];
}

/** @param {Session} session */
function heardYou({ listener }) {
  return {
    key: "heard you",
    pictures: [picture("ear"), h("span.countdown", {}, cardBack())],
    text: t("listen.heard"),
    answers: [button("close", t("listen.deny"), () => listener.deny())],
  };
}

/** @param {Session} session */
function whoWasIt(session) {
  const { listener, table, playedSeats, near } = session;
  const by = playedSeats.includes(near) ? near : playedSeats[0];
  const animals = table.seats.map((player, seat) => {
    const name = () => {
      const isOwn = playedSeats.includes(seat);
      session.send(isOwn ? { type: "oops", seat } : { type: "report", seat, by });
      listener.set({ isAlarmed: false });
    };
    const look = { kind: "round", key: seat, class: { suspect: true } };
    return by !== undefined && !player.bot && button(avatar(player), nameOf(player), name, look);
  });
  const nobody = button("close", t("listen.nobody"), () => listener.deny(), { kind: "round" });
  const text = t("event.somebody_talked");
  return { key: "who was it", pictures: picture("ear"), text, answers: [...animals, nobody] };
}
