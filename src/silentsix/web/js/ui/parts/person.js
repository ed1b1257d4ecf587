/** Choosing who to be: an animal, and a name for those who can type. */

import { ANIMALS } from "../../core/prefs.js";
/** @import { Player } from "../../core/protocol.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { avatar } from "./controls.js";

/** What has been typed, between renders. */
export const draft = { name: "" };

/**
 * @param {string} name
 * @param {(name: string) => void} onType
 */
export function nameField(name, onType) {
  const input = h("input", {
    type: "text",
    maxlength: 24,
    autocomplete: "nickname",
    value: name,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => onType(event.target.value),
  });
  return h("label.field", {}, h("span", {}, t("person.name")), input);
}

/**
 * Tapping an animal finishes the form, so a child who cannot type needs one tap.
 * @param {string[]} taken
 * @param {(player: Player) => void} done
 */
export function personForm(taken, done) {
  const free = ANIMALS.filter((animal) => !taken.includes(animal));
  const animals = ANIMALS.map((animal) =>
    h(
      "button.pick",
      {
        key: animal,
        type: "button",
        disabled: !free.includes(animal),
        "data-focus": animal === free[0],
        "aria-label": t(`animal.${animal}`),
        onclick: () => done({ animal, name: draft.name }),
      },
      avatar({ animal }),
    ),
  );
  return [
    nameField(draft.name, (name) => Object.assign(draft, { name })),
    h("fieldset.choice", {}, h("legend", {}, t("person.animal")), h("div.animals", {}, animals)),
  ];
}
