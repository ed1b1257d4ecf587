/** On the app's first screen, for a grown-up: offline use, installing, updates and backups. */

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

/** @param {() => void} refresh lists the games again */
export function devicePanel(refresh) {
  const { offline, hasUpdate } = status;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const isKept = offline === "ready";
  const news =
    (isKept || offline === "impossible") &&
    h("p.offline", {}, icon(isKept ? "check" : "wifi-off"), t(`app.offline_${offline}`));
  return h(
    "section.panel.stack.device",
    {},
    offline === "downloading" && progress(),
    h("div", { role: "status" }, news),
    h(
      "div.row",
      {},
      hasUpdate && button("rocket", t("app.update"), restart),
      !isInstalled && offline !== "impossible" && button("phone", t("app.install"), install),
      backupButton(refresh),
    ),
  );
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
