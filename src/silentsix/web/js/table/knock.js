/** What a newcomer sees of a running game until the host lets them in. */

/** @import { Outside, Player } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { character, logo } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { avatar } from "../parts/controls.js";
import { personForm } from "../parts/person.js";
import { messagePage } from "../parts/top-bar.js";

/**
 * @param {Session} session
 * @param {Outside} state
 */
export function knockPage(session, { turned_away }) {
  if (turned_away) return messagePage(character("lazy"), t("door.closed"));
  if (session.knockedAs) return messagePage(avatar(session.knockedAs), t("door.waiting"));
  /** @param {Player} player */
  const knock = (player) => {
    session.send({ type: "knock", ...player });
    session.set({ knockedAs: player });
  };
  const form = h("div.stack", {}, personForm(session.draft, [], knock));
  return messagePage(logo(), t("door.knock"), form);
}
