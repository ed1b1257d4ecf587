/** Runs the model, off the page's thread. Sound comes in; only three numbers a frame go out. */

import { readWeights, Silero } from "./silero.js";
import { voicing } from "./voicing.js";

const MODEL = new URL("../../../models/silero-vad.safetensors", import.meta.url);

async function start() {
  const response = await fetch(MODEL);
  if (!response.ok) throw new Error(response.statusText);
  const weights = readWeights(await response.arrayBuffer());
  // Each stream brings a port of its own.
  self.onmessage = ({ ports: [port] }) => {
    const silero = new Silero(weights);
    /** @param {MessageEvent<{samples: Float32Array, time: number}>} message */
    port.onmessage = ({ data: { samples, time } }) => {
      const level = Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
      port.postMessage({ time, level, chance: silero.chance(samples), voicing: voicing(samples) });
    };
  };
}

start().then(
  () => postMessage(null),
  // Only a failed download is a `TypeError`.
  (error) => postMessage(error instanceof TypeError ? "NetworkError" : "NoModelError"),
);
