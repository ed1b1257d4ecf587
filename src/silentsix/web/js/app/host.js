/**
 * The page's end of the worker that hosts tables, for this device and for any guests.
 * Whatever is sent before `startHost` waits for it. browser/app.py is the other end.
 */

/** @import { Trouble } from "./status.js" */
import { RefusedError } from "../transport.js";
import { setStatus, status } from "./status.js";

const LOCK = "silentsix-host";
// After a reload, the page before may take a moment to let go.
const LOCK_PATIENCE_MS = 1000;

const { port1: port, port2: workersPort } = new MessageChannel();
/** @type {Map<number, (isMet: boolean, text: string) => void>} */
const listeners = new Map();
let lastNumber = 0;
let isStarted = false;
let isWaitingForLock = false;
const stopWaiting = new AbortController();

port.onmessage = ({ data: [number, isMet, text] }) => listeners.get(number)?.(isMet, text);

/**
 * Starts Python, as soon as no other tab is running it and its files have come.
 * @param {Promise<unknown>} files
 */
export async function startHost(files) {
  if (isStarted) return;
  isStarted = true;
  if (!globalThis.WebAssembly) return setStatus({ trouble: "old_browser" });
  await Promise.all([becomeTheOneTab(), files]);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @param {{trouble?: Trouble, cause?: string}} news */
  const hear = (news) => {
    if (!news.trouble) return setStatus({ isHostReady: true });
    worker.terminate();
    setStatus(news);
  };
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message: cause = "" }) => {
    const trouble = cause.includes("SyntaxError") ? "old_browser" : "crashed";
    hear({ trouble: cause ? trouble : "download", cause });
  };
  worker.postMessage(null, [workersPort]);
}

/** Takes the games over from the tab that has them, if this one is waiting for that. */
export function playHere() {
  if (isWaitingForLock) stopWaiting.abort();
  else location.reload();
}

/** Where there are no locks, the database still lets only one tab write. */
async function becomeTheOneTab() {
  if (!navigator.locks) return;
  const timer = setTimeout(setStatus, LOCK_PATIENCE_MS, { trouble: "elsewhere" });
  isWaitingForLock = true;
  await new Promise((done) => {
    const hold = () => {
      done(null);
      return new Promise(() => {});
    };
    /** @param {Error} error */
    const lost = (error) => {
      if (!isWaitingForLock) location.reload();
      else if (error.name !== "AbortError") done(null);
      else navigator.locks.request(LOCK, { steal: true }, hold).catch(lost);
    };
    navigator.locks.request(LOCK, { signal: stopWaiting.signal }, hold).catch(lost);
  });
  isWaitingForLock = false;
  clearTimeout(timer);
  if (status.trouble === "elsewhere") setStatus({ trouble: null });
}

/**
 * One request, answered with JSON or a `RefusedError`.
 * @param {string | null} guest a guest's token, or `null` for this device
 * @param {[name: string, ...args: (string | number)[]]} request
 * @param {Blob | string} [body]
 * @returns {Promise<string>}
 */
export async function ask(guest, request, body = "") {
  const bytes = typeof body === "string" ? body : await body.arrayBuffer();
  const number = ++lastNumber;
  return new Promise((done, fail) => {
    listeners.set(number, (isMet, text) => {
      listeners.delete(number);
      if (isMet) done(text);
      else fail(new RefusedError(JSON.parse(text)));
    });
    post(number, guest, request, bytes);
  });
}

/**
 * What a socket is to a server: write a hello, then commands.
 * @param {boolean} isGuest if so, the token in its hello says who it is
 * @param {(text: string) => void} onText
 * @param {() => void} [onClose] after a refused hello, or a flood
 */
export function openSession(isGuest, onText, onClose) {
  const number = ++lastNumber;
  listeners.set(number, (isOpen, text) => {
    if (!isOpen) listeners.delete(number);
    if (text) onText(text);
    if (!isOpen) onClose?.();
  });
  return {
    write(/** @type {string} */ text) {
      if (listeners.has(number)) post(number, isGuest ? "" : null, ["write"], text);
    },
    close() {
      listeners.delete(number);
      post(number, null, ["close"], "");
    },
  };
}

/**
 * @param {number} number
 * @param {string | null} guest
 * @param {unknown[]} request
 * @param {ArrayBuffer | string} body
 */
function post(number, guest, request, body) {
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(body);
  port.postMessage([number, JSON.stringify([guest, request]), bytes], [bytes.buffer]);
}
