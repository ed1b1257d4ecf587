/** Typing a table's code. */

/** @import { Screen } from "../shell.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "../parts/controls.js";
import { topBar } from "../parts/top-bar.js";
import { go } from "../shell.js";

/** @returns {Screen} */
export function joinScreen() {
  let typed = "";

  /** @param {string} route */
  const enter = (route) => {
    const code = typed.replace(/[^a-z0-9]/gi, "").toUpperCase();
    if (code) go(`${route}/${code}`);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    enter("table");
  };
  const field = h("input.code", {
    type: "text",
    required: true,
    maxlength: 16,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "data-focus": true,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => {
      typed = event.target.value;
    },
  });
  const view = () =>
    h(
      "main.sheet.join",
      {},
      topBar(t("home.join")),
      h(
        "form.panel.stack",
        { onsubmit },
        h("label.field", {}, h("span", {}, t("join.code")), field),
        button("next", t("join.play"), () => {}, { kind: "go big", type: "submit" }),
        button("tv", t("join.watch"), () => enter("watch")),
      ),
    );
  return { view };
}
