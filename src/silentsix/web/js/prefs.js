/** What this browser remembers. Without storage, as in some private windows, it lasts one visit. */

/** @import { Sent, Visit } from "./peers/link.js" */
/** @import { Player, Settings } from "./protocol.js" */

const KEY = "silentsix";

/**
 * @typedef {object} Prefs
 * @property {string} token proves to the server which seats are this browser's
 * @property {string} watchToken a second identity without seats, for a window on a TV
 * @property {string} passphrase
 * @property {Sent[]} sent
 * @property {Visit[]} visits
 * @property {Player} me
 * @property {string} bot
 * @property {Settings} settings
 * @property {Partial<Settings>} beforePreset what switching off the youngest's preset goes back to
 * @property {string | null} language
 * @property {boolean} muted
 * @property {boolean} speech
 * @property {"alone" | "shared" | null} listening who is in the room, if the microphone may be used
 */

/** @param {number} bytes */
export function randomHex(bytes) {
  // Not `randomUUID`: browsers withhold that from a plain http page on the home network.
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return [...values].map((value) => value.toString(16).padStart(2, "0")).join("");
}

/** @returns {Partial<Prefs>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  target: null,
  draw_one: false,
  silence: true,
  race: true,
  hand_size: null,
  pace: "normal",
  turn_seconds: null,
  open_door: false,
  hints: true,
};

/**
 * The second follows from the first, so that it too comes back with it.
 * @param {string} token
 */
export function tokens(token) {
  return { token, watchToken: `${token}-watch` };
}

/** @type {Prefs} */
export const prefs = {
  ...tokens(randomHex(32)),
  passphrase: "",
  sent: [],
  visits: [],
  me: { animal: "fox", name: "" },
  bot: "gentle",
  beforePreset: {},
  language: null,
  muted: false,
  speech: true,
  listening: null,
  ...stored(),
  // What an earlier release stored lacks the newer settings.
  settings: { ...DEFAULT_SETTINGS, ...stored().settings },
};

/** @param {Partial<Prefs>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...prefs, ...stored(), ...changes }));
  } catch {
    // The game still works; it is only forgotten when the page closes.
  }
}

remember({});
