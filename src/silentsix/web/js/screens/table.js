/** A table, in whichever state this device finds it: at the door, in the lobby, or playing. */

/** @import { Screen } from "../shell.js" */
import { character, icon, logo } from "../art.js";
import { h } from "../dom.js";
import { refusalText, t } from "../i18n.js";
import { button } from "../parts/controls.js";
import { messagePage, topBar } from "../parts/top-bar.js";
import { go, turnPage } from "../shell.js";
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
import { muteButton } from "../table/voices.js";
import { transport } from "../transport.js";
import { keepAwake } from "../wake-lock.js";
import { replayScreen } from "./replay.js";

/**
 * @param {string} code
 * @param {string} token
 * @returns {Screen}
 */
export function tableScreen(code, token) {
  const session = new Session(code, token, reactions);
  /** @type {Screen | null} */
  let replay = null;
  /** Without leaving the table, so that the voices go on and the next game calls everyone back. */
  const replaying = () => {
    session.isReplaying &&= session.isPlaying && Boolean(session.game.result?.winners.length);
    if (session.isReplaying === Boolean(replay)) return replay;
    turnPage();
    replay?.close?.();
    replay = session.isReplaying
      ? replayScreen(session.table.code, session.game.number, () => replayBar(session))
      : null;
    return replay;
  };
  return {
    view: () => {
      session.listener.follow();
      return replaying()?.view() ?? h("div.table", {}, page(session), reconnecting(session));
    },
    urgent: () => (session.isPlaying ? raceDialog(session) : null),
    standing: () =>
      session.isPlaying && !replaying() ? (resultDialog(session) ?? pauseDialog(session)) : null,
    onKey: (event) => (replay?.onKey ?? onHandKey)(event),
    close: () => {
      replay?.close?.();
      session.close();
      transport.call?.()?.switchOff();
      keepAwake(false);
    },
  };
}

/** @param {Session} session */
function replayBar(session) {
  return topBar(t("replay"), () => session.set({ isReplaying: false }), muteButton());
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
function reconnecting({ isOffline, state, failure }) {
  if (failure) return null;
  const absence = transport.absence?.();
  const sign = absence
    ? isOffline && state && absenceSign(absence)
    : isOffline && h("p.reconnecting", {}, icon("wifi-off"), t("reconnecting"));
  return h("div", { role: "status" }, sign);
}
