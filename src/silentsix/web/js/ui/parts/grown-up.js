/** A step that a small child will not pass by accident. */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { closeDialog, openDialog, render } from "../shell.js";
import { button, dialog } from "./controls.js";

// Long enough to invite and then switch on voices; by then the child has the tablet back.
const TRUSTED_MS = 120_000;

let passedAt = -Infinity;

/**
 * @param {string} title
 * @param {string} what will happen, in a sentence or two
 * @param {() => void} action
 */
export function askGrownUp(title, what, action) {
  const isTrusted = performance.now() - passedAt < TRUSTED_MS;
  let factors = newFactors();
  let wasWrong = false;
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (isTrusted || Number(event.target.answer.value) === factors[0] * factors[1]) {
      if (!isTrusted) passedAt = performance.now();
      closeDialog();
      return action();
    }
    [factors, wasWrong] = [newFactors(), true];
    event.target.reset();
    render();
  };
  const field = { name: "answer", inputmode: "numeric", autocomplete: "off", "data-focus": true };
  openDialog(() => {
    const sum = h("span", {}, t("grown_up.sum", { a: factors[0], b: factors[1] }));
    const form = h(
      "form.stack",
      { onsubmit },
      h("p", {}, what),
      !isTrusted && h("label.field", {}, sum, h("input.code", { type: "text", ...field })),
      h("p", { role: "alert" }, wasWrong && t("grown_up.wrong")),
      button("check", t("carry_on"), () => {}, { kind: "go", type: "submit" }),
    );
    return dialog("grown-up", title, form);
  });
}

function newFactors() {
  return [12, 3].map((least) => least + Math.floor(Math.random() * 7));
}
