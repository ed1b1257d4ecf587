/** The one render path: the current screen, a dialog over it, and a passing notice. */

/** @import { Content, View } from "./dom.js" */
import { icon } from "./art.js";
import { append, find, h, patch } from "./dom.js";
import { keepFocus } from "./focus.js";
import { guardChange } from "./gestures.js";
import { refusalText } from "./i18n.js";

/**
 * @typedef {object} Screen
 * @property {() => View} view
 * @property {() => View | null} [urgent] a dialog that comes before any that the player opened
 * @property {() => View | null} [standing] a dialog that waits behind any that they opened
 * @property {(event: KeyboardEvent) => void} [onKey] not called behind a dialog
 * @property {() => void} [close]
 */

const NOTICE_MS = 4000;
const RETRY_MS = 2000;
const PASSING = ["offline", "server_error", "busy", "too_fast"];
const KEPT_ANNOUNCEMENTS = 20;

/** @type {Screen | null} */
let screen = null;
/** @type {(() => View | null) | null} */
let opened = null;
/** @type {View | null} */
let notice = null;
let noticeTimer = 0;
let screensShown = 0;

/** @param {() => Screen} open */
export function showScreen(open) {
  screen?.close?.();
  screen = opened = notice = null;
  screensShown += 1;
  turnPage();
  screen = open();
  render();
}

/** What was passing over one page must not hang over the next. */
export function turnPage() {
  find("#effects")?.replaceChildren();
  window.scrollTo(0, 0);
}

export function render() {
  const app = find("#app");
  if (!screen || !app) return;
  const ownDialog = opened?.() ?? null;
  if (!ownDialog) opened = null;
  const dialog = screen.urgent?.() ?? ownDialog ?? screen.standing?.();
  const page = h("div.page", { inert: Boolean(dialog) }, screen.view());
  guardChange(() => keepFocus(() => patch(app, page, dialog, notice)));
}

/** @param {() => View | null} dialog asked at every render, and closed once it gives `null` */
export function openDialog(dialog) {
  opened = dialog;
  notice = null;
  render();
}

export function closeDialog() {
  opened = null;
  render();
}

/**
 * Shows a few words for a moment, and tells screen readers.
 * @param {string} text
 * @param {Content} [pictures] the same thing, for a child who cannot read
 */
export function notify(text, pictures) {
  const props = { key: performance.now(), "aria-hidden": true, onclick: dropNotice };
  notice = h(
    "div.notice.covers",
    props,
    pictures && h("div.rebus", {}, pictures),
    h("p", {}, text),
  );
  announce(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(dropNotice, NOTICE_MS + text.length * 20);
  render();
}

/** @param {{code: string, message?: string}} refusal of a command or a request */
export function showError({ code, message }) {
  const cause = ["no_expert", "bot_failed"].includes(code) ? ` (${message})` : "";
  notify(refusalText(code) + cause, icon(code === "offline" ? "wifi-off" : "no"));
}

/**
 * Gets what a screen needs, and through any passing trouble asks again for as long as it shows.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(answer: T) => void} use
 */
export function keepAsking(ask, use) {
  const shownFor = screensShown;
  /** @param {boolean} isFirst */
  const attempt = (isFirst) =>
    ask().then(use, (error) => {
      if (shownFor !== screensShown) return;
      if (isFirst) showError(error);
      if (PASSING.includes(error.code)) setTimeout(attempt, RETRY_MS, false);
    });
  attempt(true);
}

export function dropNotice() {
  if (!notice) return;
  notice = null;
  render();
}

/** @param {string} text for screen readers, once */
export function announce(text) {
  const log = find("#announcements");
  if (!log) return;
  append(log, h("p", {}, text));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/** @param {string} route such as "table/K7F3RW" */
export function go(route) {
  location.hash = `#/${route}`;
}

document.addEventListener("keydown", (event) => {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (event.key === "Escape" && opened) closeDialog();
  else if (isPlain && !find(".dialog")) screen?.onKey?.(event);
});
