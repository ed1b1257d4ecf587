/** Reads a screen's buttons aloud, ringing each in turn, for a child who cannot read them. */

import { speak } from "../../device/read-aloud.js";
import { findAll } from "../dom.js";

/**
 * It gives up as soon as anything else is said, or a dialog opens.
 * @param {AbortSignal} signal
 * @param {string} selector
 */
export async function readOut(signal, selector) {
  for (const element of findAll(selector)) {
    if (signal.aborted || element.closest("[inert]")) return;
    element.toggleAttribute("data-read", true);
    const isFinished = await speak(element.textContent ?? "", { signal });
    element.removeAttribute("data-read");
    if (!isFinished) return;
  }
}
