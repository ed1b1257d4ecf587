/** Typing a table's code. */

/** @import { Screen } from "../shell.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { submitButton, textForm } from "../parts/controls.js";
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
  const props = { class: { code: true }, maxlength: 16, autocapitalize: "characters" };
  const buttons = ways.map(({ picture, label }, way) =>
    submitButton(picture, label, { kind: way ? "" : "go big", "data-way": way }),
  );
  /** @type {Parameters<typeof textForm>[2]} */
  const take = (field, submitter) => {
    const code = field.value.replace(/[^a-z0-9]/gi, "").toUpperCase();
    if (code) return ways[Number(submitter?.dataset.way ?? 0)].enter(code);
    field.focus();
    notify(t("join.no_code"));
  };
  return h("div.panel", {}, textForm(h("span", {}, t("join.code")), props, take, buttons));
}
