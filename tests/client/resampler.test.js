import assert from "node:assert/strict";
import { test } from "node:test";
import { Resampler } from "../../src/silentsix/web/js/device/speech-detector/resampler.js";

/** A fifth of a second of a tone, brought to 16 kHz in an audio thread's small pieces. */
function resampled(rate, hertz) {
  const tone = new Float32Array(rate / 5).map((_, i) => Math.sin((2 * Math.PI * hertz * i) / rate));
  const [resampler, output] = [new Resampler(rate, 16_000), []];
  for (let i = 0; i < tone.length; i += 128) {
    resampler.push(tone.subarray(i, i + 128), (sample) => output.push(sample));
  }
  assert.ok(output.length > 3150);
  return output;
}

const peak = (samples) => Math.max(...samples.slice(50).map(Math.abs));

for (const rate of [8000, 16_000, 44_100, 48_000, 96_000]) {
  test(`a tone at ${rate} samples a second stays in tune and in time`, () => {
    const errors = resampled(rate, 2000).map((sample, i) => sample - Math.sin((Math.PI * i) / 4));
    assert.ok(peak(errors) < 0.02);
  });
}

test("no high tone is folded down into the voice", () => {
  assert.ok(peak(resampled(44_100, 10_000)) < 0.01);
});
