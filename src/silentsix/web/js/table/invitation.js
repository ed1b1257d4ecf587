/** The three ways in: a QR code, a link, and a code to say. */

import { icon } from "../art.js";
import { find, h } from "../dom.js";
import { t } from "../i18n.js";
import { button, choice, more } from "../parts/controls.js";
/** @import { Session } from "./session.js" */
import { keepAsking, notify } from "../shell.js";
import { transport } from "../transport.js";

/** @param {Session} session */
export function invitation(session) {
  const { code } = session.table;
  if (session.invitations === undefined) {
    session.invitations = null;
    const ask = async () => transport.invitations?.(code, session.token);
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
    chosen && [h("p.link", { translate: "no" }, chosen.url), passOn(chosen.url)],
    others &&
      others.length > 1 &&
      more(t("invite.trouble"), choice(t("invite.address"), others, invitationIndex, pick)),
  );
}

/** @param {string} url */
function passOn(url) {
  // It rejects when the person thinks better of it.
  const share = () => navigator.share({ title: "Silent Six", url }).catch(() => {});
  return h(
    "div.row",
    {},
    "share" in navigator && button("share", t("invite.share"), share),
    button("copy", t("invite.copy"), copyLink),
  );
}

/** By selecting it, since a plain http page has no `navigator.clipboard`. */
function copyLink() {
  const link = find(".link");
  if (link) getSelection()?.selectAllChildren(link);
  if (document.execCommand("copy")) notify(t("invite.copied"), icon("check"));
}
