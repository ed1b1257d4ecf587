/** The three ways in: a QR code, a link, and a code to say. */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choice, more } from "../parts/controls.js";
/** @import { Session } from "./session.js" */
import { keepAsking } from "../shell.js";
import { transport } from "../transport.js";

/** @param {Session} session */
export function invitation(session) {
  const { code } = session.table;
  if (session.invitations === undefined) {
    session.invitations = null;
    const ask = () => transport.invitations(code, session.token);
    keepAsking(ask, (invitations) => session.set({ invitations }));
  }
  const { invitations, invitationIndex } = session;
  const chosen = invitations?.[invitationIndex];
  const others = invitations?.map(({ url, interface: name }, value) => ({
    value,
    label: `${new URL(url).hostname} (${name})`,
  }));
  /** @param {number} index */
  const pick = (index) => session.set({ invitationIndex: index });
  return h(
    "div.invitation",
    {},
    chosen && h("img.qr", { src: chosen.qr, alt: t("invite.qr") }),
    h(
      "div.stack",
      {},
      h("p", {}, t(chosen ? "invite.how" : "join.code")),
      h("p.code", { translate: "no" }, `${code.slice(0, 3)} ${code.slice(3)}`),
      invitations?.length === 0 && h("p.small", {}, t("invite.local_only")),
    ),
    chosen && h("p.link", {}, chosen.url),
    others &&
      others.length > 1 &&
      more(t("invite.trouble"), choice(t("invite.address"), others, invitationIndex, pick)),
  );
}
