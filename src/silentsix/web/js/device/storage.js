/** Local storage. Without it, as in some private windows, choices last one visit. */

import { Prefs } from "../core/prefs.js";

const KEY = "silentsix";

export const prefs = new Prefs({
  read() {
    try {
      return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
    } catch {
      return {};
    }
  },
  write(values) {
    try {
      localStorage.setItem(KEY, JSON.stringify(values));
    } catch {
      // The game still works; it is only forgotten when the page closes.
    }
  },
});
