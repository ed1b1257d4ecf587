/** Typing a table's code. */

/** @import { Screen } from "../shell.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "../parts/controls.js";
import { topBar } from "../parts/top-bar.js";
import { go, notify } from "../shell.js";

/** @typedef {{picture: string, label: string, enter: (code: string) => unknown}} Way */

/** @returns {Screen} */
export function joinScreen() {
  const view = () =>
    h(
      "main.sheet.join",
      {},
      topBar(t("home.join")),
      codeForm([
        { picture: "next", label: t("join.play"), enter: (code) => go(`table/${code}`) },
        { picture: "tv", label: t("join.watch"), enter: (code) => go(`watch/${code}`) },
      ]),
    );
  return { view };
}

/** @param {Way[]} ways the first is what Enter does */
export function codeForm(ways) {
  /** @param {SubmitEvent & {target: {code: HTMLInputElement}}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const field = event.target.code;
    const code = field.value.replace(/[^a-z0-9]/gi, "").toUpperCase();
    if (code) return ways[Number(event.submitter?.dataset.way ?? 0)].enter(code);
    field.focus();
    notify(t("join.no_code"));
  };
  const field = h("input.code", {
    type: "text",
    name: "code",
    maxlength: 16,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "data-focus": true,
  });
  const buttons = ways.map(({ picture, label }, way) =>
    button(picture, label, () => {}, {
      kind: way ? "" : "go big",
      type: "submit",
      "data-way": way,
    }),
  );
  const label = h("label.field", {}, h("span", {}, t("join.code")), field);
  return h("form.panel.stack", { onsubmit }, label, buttons);
}
