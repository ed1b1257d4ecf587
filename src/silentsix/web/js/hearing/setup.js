/** For a grown-up: the switch, who is in the room, and a place to try it. */

/** @import { Trouble } from "./ear.js" */
import { icon, picture } from "../art.js";
import { h } from "../dom.js";
import { excuseWhile } from "../excuses.js";
import { t } from "../i18n.js";
import { button, choice, dialog, toggle } from "../parts/controls.js";
import { prefs, remember } from "../prefs.js";
import { closeDialog, openDialog, render } from "../shell.js";
import { ear, listen, moveEars } from "./ear.js";
import { Voice } from "./voice.js";

const SHOWN_MS = 1500;
const WATCH_MS = 100;

/** @param {typeof prefs.listening} listening */
export function setListening(listening) {
  remember({ listening });
  render();
}

export function listeningSwitch() {
  const flip = (/** @type {boolean} */ on) => (on ? openSetup() : setListening(null));
  const room = prefs.listening;
  return [
    toggle(icon("ear"), t("listen.switch"), room !== null, flip),
    h("p.small", {}, t("listen.what")),
    room && button(picture(`room-${room}`), t(`listen.${room}`), openSetup, { kind: "room" }),
  ];
}

function openSetup() {
  /** @type {Trouble | null} */
  let trouble = null;
  let isHeard = false;

  const start = () => {
    const [stop, voice] = [new AbortController(), new Voice()];
    listen(
      stop.signal,
      (frame) => {
        voice.add(frame);
        const was = isHeard;
        isHeard = voice.isTalk || (isHeard && voice.quietMs < SHOWN_MS);
        if (isHeard !== was) render();
        moveEars(frame.level, isHeard);
      },
      (cause) => {
        trouble = cause;
        render();
      },
    );
    return stop;
  };

  /** @param {HTMLElement} trial */
  const mounted = (trial) => {
    // Trying it out in the middle of a silence costs no card.
    excuseWhile(() => trial.isConnected, SHOWN_MS);
    /** @param {AbortController | null} running */
    const watch = (running) => {
      const isWanted = trial.isConnected && !document.hidden;
      if (!isWanted) running?.abort();
      if (trial.isConnected) setTimeout(watch, WATCH_MS, isWanted ? (running ?? start()) : null);
    };
    watch(null);
  };

  const failed = () => [
    h("p", { role: "alert" }, t(`listen.trouble.${trouble}`), " ", t("listen.buttons")),
    button("check", t("carry_on"), closeDialog, { kind: "go", "data-focus": true }),
  ];

  const working = () => {
    const rooms = /** @type {const} */ (["alone", "shared"]).map((value) => ({
      value,
      label: t(`listen.${value}`),
      picture: picture(`room-${value}`),
    }));
    const room = prefs.listening;
    const words = !ear() ? "listen.allow" : isHeard ? "listen.heard" : "listen.try";
    return [
      h("div.trial", { mounted }, ear() || icon("ear"), h("p", { role: "status" }, t(words))),
      choice(t("listen.who"), rooms, room, setListening, { group: "room" }),
      h("p.small.outcome", {}, t(room ? `listen.${room}_means` : "listen.what")),
      button("check", t("carry_on"), closeDialog, { kind: "go", disabled: !room }),
    ];
  };

  openDialog(() => dialog("listening", t("listen.switch"), trouble ? failed() : working()));
}
