/** Local storage. Without it, as in some private windows, choices last one visit. */

import { Prefs } from "../core/prefs.js";

const KEY = "silentsix";

let unsaved = /** @type {string | null} */ (null);

export const prefs = new Prefs({
  read() {
    try {
      return JSON.parse(unsaved ?? localStorage.getItem(KEY) ?? "{}") ?? {};
    } catch {
      return {};
    }
  },
  write(values) {
    try {
      unsaved = JSON.stringify(values);
      localStorage.setItem(KEY, unsaved);
      unsaved = null;
    } catch {
      // The game still works, and the settings say that they will be forgotten.
    }
  },
});

export const areChoicesKept = () => unsaved === null;

/** @param {() => void} onChange in this tab or another */
export function watchChoices(onChange) {
  prefs.onChange = onChange;
  addEventListener("storage", () => {
    prefs.refresh();
    onChange();
  });
}
