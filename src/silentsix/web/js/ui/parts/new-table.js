/** Opens a new table and goes to it, asking for the server's passphrase if it has one. */

import { prefs } from "../../device/storage.js";
/** @import { NewTable } from "../../core/protocol.js" */
/** @import { RefusedError } from "../../net/transport.js" */
import { transport } from "../../net/transport.js";
import { h } from "../dom.js";
import { refusalText, t } from "../i18n.js";
import { go, openDialog, showError } from "../shell.js";
import { button, dialog } from "./controls.js";

let isOpening = false;

/** @param {NewTable} wanted */
export async function openTable(wanted) {
  if (isOpening) return;
  isOpening = true;
  /** @param {RefusedError} error */
  const refused = (error) => {
    if (error.code.includes("passphrase")) openDialog(() => passphraseDialog(wanted, error.code));
    else showError(error);
  };
  await transport
    .newTable({ ...wanted, settings: prefs.settings })
    .then((code) => go(`table/${code}`), refused);
  isOpening = false;
}

/**
 * @param {NewTable} wanted
 * @param {string} why
 */
function passphraseDialog(wanted, why) {
  /** @param {SubmitEvent & {target: {passphrase: HTMLInputElement}}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    prefs.remember({ passphrase: event.target.passphrase.value });
    openTable(wanted);
  };
  const field = h("input", {
    type: "text",
    name: "passphrase",
    required: true,
    "data-focus": true,
  });
  const form = h(
    "form.stack",
    { onsubmit },
    h("p", { role: "alert" }, refusalText(why)),
    h("label.field", {}, h("span.unseen", {}, t("passphrase")), field),
    button("next", t("carry_on"), () => {}, { kind: "go", type: "submit" }),
  );
  return dialog("passphrase", t("passphrase"), form);
}
