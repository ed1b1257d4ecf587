/** Offline use, installing, updates and backups. */

import { icon } from "../../ui/art.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { button, dialog } from "../../ui/parts/controls.js";
import { openDialog } from "../../ui/shell.js";
import { backupButton } from "./backup.js";
import { restart } from "./offline.js";
import { status } from "./status.js";
import { progress } from "./waiting.js";

let offerToInstall = /** @type {(Event & {prompt?: () => Promise<unknown>}) | null} */ (null);

/** @param {Event} event */
export function keepOfferToInstall(event) {
  // Or the browser's own banner might come up over a game.
  event.preventDefault();
  offerToInstall = event;
}

/** For the first screen: how the download stands, and a new version. */
export function news() {
  const { offline, hasUpdate, badUpload } = status;
  if (hasUpdate) return button("rocket", t("app.update"), restart);
  if (offline === "unknown") return null;
  if (offline === "downloading") return h("span", { "aria-live": "off" }, progress());
  const sign = icon(offline === "ready" ? "check" : "wifi-off");
  const bad = offline === "ready" ? "app.bad_update" : "app.bad_upload";
  return h(
    "p.offline",
    {},
    sign,
    t(badUpload ? bad : `app.offline_${offline}`, { file: badUpload }),
  );
}

/** @param {() => void} refresh lists the games again */
export function devicePanel(refresh) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const mayInstall = !isInstalled && status.offline !== "impossible";
  const buttons = [mayInstall && button("phone", t("app.install"), install), backupButton(refresh)];
  return h("section.panel.row.device", {}, buttons);
}

function install() {
  if (offerToInstall?.prompt) offerToInstall.prompt();
  else openDialog(howToInstall);
  offerToInstall = null;
}

function howToInstall() {
  const steps = [icon("share"), icon("next"), icon("plus"), icon("next"), icon("phone")];
  return dialog("install", t("app.install"), [
    h("div.rebus", {}, steps),
    h("p", {}, t("app.install_apple")),
    h("p.small", {}, t("app.install_why")),
    h("p", {}, t("app.install_other")),
  ]);
}
