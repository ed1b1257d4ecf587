/** The microphone joined to the detector, and the ear that shows for as long as it is. */

/** @import { Frame } from "./detector.js" */
import { picture } from "../art.js";
import { findAll, h } from "../dom.js";
import { t } from "../i18n.js";
import { borrowMicrophone } from "../microphone.js";
import { render } from "../shell.js";
import { detect, loadDetector } from "./detector.js";

/** @typedef {"insecure" | "refused" | "no_microphone" | "unplugged" | "no_model" | "failed"} Trouble */

/** @type {Record<string, Trouble>} */
const TROUBLES = {
  InsecureError: "insecure",
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "no_microphone",
  NoModelError: "no_model",
};
/** The ear is still at the first, and at its widest at the second, in decibels below full scale. */
const [FAINT, LOUD] = [-55, -20];
const SIZES = 4;
/** Drawing the ear for every frame would cost more than the detector does. */
const POSE_MS = 150;

/** @type {Set<AbortSignal>} */
const hearing = new Set();
let posedAt = 0;

export function isListening() {
  return hearing.size > 0;
}

export function ear() {
  const props = { role: "img", "aria-label": t("listen.on"), title: t("listen.on") };
  return isListening() && h("span.ear", props, picture("ear"));
}

/**
 * @param {number} level
 * @param {boolean} isVoice
 */
export function moveEars(level, isVoice) {
  const isDue = performance.now() - posedAt > POSE_MS;
  if (isDue) posedAt = performance.now();
  const share = (20 * Math.log10(level) - FAINT) / (LOUD - FAINT);
  const size = String(Math.round(SIZES * Math.min(1, Math.max(0, share))) / SIZES);
  for (const each of findAll(".ear")) {
    if (isDue) each.style.setProperty("--level", size);
    each.toggleAttribute("data-voice", isVoice);
  }
}

/**
 * Listens until `signal` aborts or there is trouble.
 * @param {AbortSignal} signal
 * @param {(frame: Frame) => void} onFrame with times on the page's clock
 * @param {(trouble: Trouble) => void} onTrouble
 */
export async function listen(signal, onFrame, onTrouble) {
  const own = new AbortController();
  signal.addEventListener("abort", () => own.abort());
  /** @param {Trouble} trouble */
  const fail = (trouble) => {
    if (own.signal.aborted) return;
    own.abort();
    onTrouble(trouble);
  };
  try {
    await prepare();
    const track = await borrowMicrophone(own.signal);
    track.onended = () => fail("unplugged");
    await connect(track, own.signal, onFrame);
  } catch (error) {
    fail(TROUBLES[/** @type {Error} */ (error).name] ?? "failed");
  }
}

/** Loads the model, so that nobody is asked for a microphone that could not be used. */
export async function prepare() {
  if (!isSecureContext) throw new DOMException("Browsers need https for this", "InsecureError");
  await loadDetector();
}

/**
 * @param {MediaStreamTrack} track
 * @param {AbortSignal} signal
 * @param {(frame: Frame) => void} onFrame
 */
async function connect(track, signal, onFrame) {
  const context = new AudioContext();
  // A call or an alarm suspends it, and so may a page that has not been touched yet.
  const wake = () => context.state === "running" || context.resume().catch(() => {});
  context.addEventListener("statechange", wake, { signal });
  addEventListener("click", wake, { signal, capture: true });
  signal.addEventListener("abort", () => {
    context.close();
    if (hearing.delete(signal)) queueMicrotask(render);
  });
  const { latency = 0 } = /** @type {{latency?: number}} */ (track.getSettings());
  /** @param {number} seconds */
  const clock = (seconds) => performance.now() - 1000 * (context.currentTime - seconds + latency);
  const source = context.createMediaStreamSource(new MediaStream([track]));
  await detect(source, clock, signal, (frame) => {
    if (!hearing.has(signal)) {
      hearing.add(signal);
      render();
    }
    onFrame(frame);
  });
  wake();
}
