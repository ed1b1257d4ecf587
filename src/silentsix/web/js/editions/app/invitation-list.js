/** On the app's first screen: the tables that this device has invited to, or been invited to. */

import { prefs } from "../../device/storage.js";
/** @import { Player } from "../../core/protocol.js" */
import { h } from "../../ui/dom.js";
import { nameOf, t, words } from "../../ui/i18n.js";
import { avatar, button } from "../../ui/parts/controls.js";
import { go } from "../../ui/shell.js";

const SHOWN = 3;

export function invitationList() {
  const sent = prefs.sent.map(({ code, time }) => row(prefs.me, t("home.sent"), code, time));
  const visits = prefs.visits
    .filter((visit) => !visit.isWithdrawn)
    .map(({ key, inviter, time }) =>
      row(inviter, t("home.visit", { name: nameOf(inviter) }), key, time),
    );
  const rows = [...sent, ...visits].sort((a, b) => b.time - a.time).slice(0, SHOWN);
  const list = h("ul.games", {}, ...rows.map(({ view }) => view));
  return rows.length > 0 && h("section.panel", {}, h("h2", {}, t("home.invitations")), list);
}

/**
 * @param {Player} inviter
 * @param {string} title
 * @param {string} code
 * @param {number} time
 */
function row(inviter, title, code, time) {
  const enter = button("people", t("home.to_table"), () => go(`table/${code}`), {
    kind: "go round",
  });
  const about = h("span.words", {}, h("b", {}, title), h("span.small", {}, words.date(time)));
  const face = h("span.faces", {}, avatar(inviter));
  return { time, view: h("li", { key: code }, face, about, h("span.actions", {}, enter)) };
}
