/** The menu during a game, the pause, and leaving. */

import { transport } from "../../net/transport.js";
/** @import { Session } from "../../core/session.js" */
import { character, icon } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, dialog, more } from "../parts/controls.js";
import { houseRuleList } from "../parts/house-rules.js";
import { hostSettings, paceChoice } from "../parts/settings.js";
import { deviceSettings } from "../parts/top-bar.js";
import { closeDialog, go, openDialog } from "../shell.js";
import { canInvite, showInvitation } from "./invitation.js";
import { peopleDialog } from "./people.js";
import { question } from "./questions.js";
import { muteButton, voicesTile } from "./voice-chat.js";

/** @param {Session} session */
export function menuDialog(session) {
  if (!session.isPlaying) return null;
  const { table, you } = session;
  const change = session.configure;
  const pause = () => {
    session.send({ type: "pause", paused: true });
    closeDialog();
  };
  const tiles = [
    you.host && !table.paused && button("pause", t("pause"), pause, { kind: "tile" }),
    !table.lesson && [
      button("people", t("people"), () => openDialog(() => peopleDialog(session)), {
        kind: "tile",
      }),
      canInvite() && button("qr", t("invite"), () => showInvitation(session), { kind: "tile" }),
      voicesTile(session),
    ],
  ];
  return dialog("menu", t("menu"), [
    h("div.row", {}, tiles),
    houseRuleList(table.settings),
    you.host && paceChoice(table.settings, change),
    deviceSettings(),
    you.host && !table.lesson && more(t("solo.more"), hostSettings(table.settings, change)),
  ]);
}

/** @param {Session} session */
export function pauseDialog(session) {
  if (!session.table.paused) return null;
  const resume = () => session.send({ type: "pause", paused: false });
  const menu = () => openDialog(() => menuDialog(session));
  const content = [
    question(session),
    character("lazy"),
    session.you.host
      ? button("play", t("carry_on"), resume, { kind: "go big", "data-focus": true })
      : h("p", {}, t("paused.by_host")),
    h(
      "div.row",
      {},
      leaveButton(session),
      muteButton(),
      button("menu", t("menu"), menu, { kind: "round" }),
    ),
  ];
  return dialog("paused", t("paused"), content, { closable: false });
}

/** @param {Session} session */
export function leaveButton(session) {
  const leave = () => {
    if (session.state?.type === "update") session.send({ type: "leave" });
    go("");
  };
  const confirm = () => {
    if (!session.isPlaying) return null;
    const { table, you, hasCompany } = session;
    const outcome = table.lesson
      ? "lesson"
      : you.seats.length === 0
        ? "watching"
        : hasCompany
          ? "company"
          : "saved";
    return dialog("leave", t("leave.ask"), [
      h("p", {}, t(`leave.${outcome}`)),
      transport.inviter?.invitation(table.code) && h("p", {}, t("leave.guests")),
      h(
        "div.row",
        {},
        button(icon("play"), t("leave.stay"), closeDialog, { kind: "go tile", "data-focus": true }),
        button("home", t("leave"), leave, { kind: "tile" }),
      ),
    ]);
  };
  const onclick = session.isUnderWay ? () => openDialog(confirm) : leave;
  return button("home", t("leave"), onclick, { kind: "round" });
}
