/** The microphone, joined to the speech detector. */

/** @import { MicrophoneTrouble } from "../core/talk-judge.js" */
/** @import { Frame } from "../core/voice-activity.js" */
import { borrowMicrophone } from "./microphone.js";
import { detect, loadDetector } from "./speech-detector/detector.js";

/**
 * @typedef {object} ListeningEvents
 * @property {(frame: Frame) => void} onFrame with times on the page's clock
 * @property {(trouble: MicrophoneTrouble) => void} onTrouble
 * @property {() => void} onChange of `isListening` or `isDetectorLoaded`
 */

/** @type {Record<string, MicrophoneTrouble>} */
const TROUBLES = {
  InsecureError: "insecure",
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "no_microphone",
  NoModelError: "no_model",
  NetworkError: "offline",
};

/** @type {Set<AbortSignal>} */
const running = new Set();
let isLoaded = false;

export const isDetectorLoaded = () => isLoaded;
export const isListening = () => running.size > 0;

/**
 * Listens until `signal` aborts or there is trouble.
 * @param {AbortSignal} signal
 * @param {ListeningEvents} events
 */
export async function listen(signal, events) {
  const own = new AbortController();
  signal.addEventListener("abort", () => own.abort());
  /** @param {MicrophoneTrouble} trouble */
  const fail = (trouble) => {
    if (own.signal.aborted) return;
    own.abort();
    events.onTrouble(trouble);
  };
  try {
    await prepareDetector();
    events.onChange();
    const track = await borrowMicrophone(own.signal);
    track.onended = () => fail("unplugged");
    await connect(track, own.signal, events);
  } catch (error) {
    fail(TROUBLES[/** @type {Error} */ (error).name] ?? "failed");
  }
}

/** Loads the model, so that nobody is asked for a microphone that could not be used. */
async function prepareDetector() {
  if (!isSecureContext) throw new DOMException("Browsers need https for this", "InsecureError");
  await loadDetector();
  isLoaded = true;
}

/**
 * @param {MediaStreamTrack} track
 * @param {AbortSignal} signal
 * @param {ListeningEvents} events
 */
async function connect(track, signal, { onFrame, onChange }) {
  const context = new AudioContext();
  // A call or an alarm suspends it, and so may a page that has not been touched yet.
  const wake = () => context.state === "running" || context.resume().catch(() => {});
  context.addEventListener("statechange", wake, { signal });
  addEventListener("click", wake, { signal, capture: true });
  signal.addEventListener("abort", () => {
    context.close();
    if (running.delete(signal)) queueMicrotask(onChange);
  });
  const { latency = 0 } = /** @type {{latency?: number}} */ (track.getSettings());
  /** @param {number} seconds */
  const clock = (seconds) => performance.now() - 1000 * (context.currentTime - seconds + latency);
  const source = context.createMediaStreamSource(new MediaStream([track]));
  await detect(source, clock, signal, (frame) => {
    if (!running.has(signal)) {
      running.add(signal);
      onChange();
    }
    onFrame(frame);
  });
  wake();
}

/** @param {AbortSignal} signal aborts when the game is over */
export async function getReadyToListen(signal) {
  try {
    await prepareDetector();
    // Safari forgets its permission soon after the microphone closes, and would ask in mid-race.
    if (navigator.vendor.startsWith("Apple")) (await borrowMicrophone(signal)).enabled = false;
  } catch {
    // The first silence or race meets the same trouble, and explains it.
  }
}
