/** A table, in whichever state this device finds it: at the door, in the lobby, or playing. */

/** @import { Screen } from "../shell.js" */
import { character, icon, logo } from "../art.js";
import { h } from "../dom.js";
import { refusalText, t } from "../i18n.js";
import { button } from "../parts/controls.js";
import { messagePage } from "../parts/top-bar.js";
import { go } from "../shell.js";
import { absencePage, absenceSign } from "../table/absence.js";
import { board } from "../table/board.js";
import { onHandKey } from "../table/hand.js";
import { knockPage } from "../table/knock.js";
import { lobby } from "../table/lobby.js";
import { pauseDialog } from "../table/menu.js";
import { raceDialog } from "../table/race.js";
import { reactions } from "../table/reactions.js";
import { resultDialog } from "../table/result.js";
import { Session } from "../table/session.js";
import { transport } from "../transport.js";
import { keepAwake } from "../wake-lock.js";

/**
 * @param {string} code
 * @param {string} token
 * @returns {Screen}
 */
export function tableScreen(code, token) {
  const session = new Session(code, token, reactions);
  return {
    view: () => {
      session.listener.follow();
      return h("div.table", {}, page(session), reconnecting(session));
    },
    urgent: () => (session.isPlaying ? raceDialog(session) : null),
    standing: () => (session.isPlaying ? (resultDialog(session) ?? pauseDialog(session)) : null),
    onKey: onHandKey,
    close: () => {
      session.close();
      transport.call?.()?.switchOff();
      keepAwake(false);
    },
  };
}

/** @param {Session} session */
function page(session) {
  const { state, failure } = session;
  if (failure) {
    const again = transport.invitations
      ? button("qr", t("home.join"), () => go("join"), { kind: "go" })
      : null;
    return messagePage(character("lazy"), refusalText(failure), again);
  }
  const absence = transport.absence?.();
  if (!state) return absence ? absencePage(absence) : messagePage(logo(), t("connecting"));
  if (state.type === "outside") return knockPage(session, state);
  return session.isPlaying ? board(session) : lobby(session);
}

/** @param {Session} session */
function reconnecting({ isOffline, state }) {
  const absence = transport.absence?.();
  const sign = absence
    ? isOffline && state && absenceSign(absence)
    : isOffline && h("p.reconnecting", {}, icon("wifi-off"), t("reconnecting"));
  return h("div", { role: "status" }, sign);
}
