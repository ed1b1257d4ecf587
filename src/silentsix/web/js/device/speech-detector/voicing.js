/** Tells a voice from a cough or a sneeze, which the model takes for speech but have no pitch. */

/** In samples at 16 kHz: from 500 Hz down to 80. */
const SHORTEST_PERIOD = 32;
const LONGEST_PERIOD = 200;

/**
 * The share of the sound that repeats at a voice's pitch: near 1 for a vowel, and 0 for a hiss.
 * @param {Float32Array} samples
 */
export function voicing(samples) {
  let best = 0;
  for (let period = SHORTEST_PERIOD; period < LONGEST_PERIOD; period += 1) {
    let [shared, earlier, later] = [0, 0, 0];
    for (let i = period; i < samples.length; i += 1) {
      shared += samples[i - period] * samples[i];
      earlier += samples[i - period] * samples[i - period];
      later += samples[i] * samples[i];
    }
    if (shared > 0) best = Math.max(best, shared ** 2 / (earlier * later));
  }
  return best;
}
