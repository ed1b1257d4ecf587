/** Opens a new table and goes to it. */

import * as api from "../api.js";
import { prefs } from "../prefs.js";
import { go } from "../shell.js";
import { complain } from "./chrome.js";

let isOpening = false;

/** @param {Omit<Parameters<typeof api.createTable>[0], "settings">} wanted */
export async function openTable(wanted) {
  if (isOpening) return;
  isOpening = true;
  await api
    .createTable({ ...wanted, settings: prefs.settings })
    .then((code) => go(`table/${code}`), complain);
  isOpening = false;
}
