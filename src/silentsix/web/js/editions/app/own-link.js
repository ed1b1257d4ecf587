/** Tells this device's own links from others', without starting Python. */

import { prefs } from "../../device/storage.js";
import { idOf } from "../../net/peers/link.js";
import { Database } from "./database.js";

/**
 * The code of the table that a link leads to, if that is on this device.
 * @param {string} key
 */
export async function ownTable(key) {
  const database = new Database();
  /** @type {[key: string, text: string][]} */
  let rows = [];
  try {
    if (await Database.exists()) rows = JSON.parse(await database.read("invitation/"));
  } catch {
    // A browser that stores nothing can still be a guest.
  }
  database.close();
  const stored = rows.find(([, text]) => text.includes(idOf(key)))?.[0].split("/")[1];
  return stored ?? prefs.sent.find((each) => idOf(each.key) === idOf(key))?.code;
}
