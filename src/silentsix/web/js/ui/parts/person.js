/** Choosing who to be: an animal, and a name for those who can type. */

import { ANIMALS } from "../../core/prefs.js";
import { prefs } from "../../device/storage.js";
/** @import { Player } from "../../core/protocol.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { avatar } from "./controls.js";

/** What has been typed, between renders. Until then, the name that this browser knows. */
export const draft = { name: /** @type {string | null} */ (null) };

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
  const name = draft.name ?? prefs.me.name;
  const usual = free.includes(prefs.me.animal) ? prefs.me.animal : free[0];
  /** @param {string} animal */
  const pick = (animal) => {
    done({ animal, name: draft.name ?? prefs.me.name });
    draft.name = null;
  };
  const animals = ANIMALS.map((animal) =>
    h(
      "button.pick",
      {
        key: animal,
        type: "button",
        disabled: !free.includes(animal),
        "data-focus": animal === usual,
        "aria-label": t(`animal.${animal}`),
        onclick: () => pick(animal),
      },
      avatar({ animal }),
    ),
  );
  return [
    nameField(name, (name) => Object.assign(draft, { name })),
    h("fieldset.choice", {}, h("legend", {}, t("person.animal")), h("div.animals", {}, animals)),
  ];
}
