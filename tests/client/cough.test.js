import assert from "node:assert/strict";
import { test } from "node:test";
import { FRAME_MS, VoiceActivity } from "../../src/silentsix/web/js/core/voice-activity.js";
import { FRAME, RATE } from "../../src/silentsix/web/js/device/speech-detector/silero.js";
import { voicing } from "../../src/silentsix/web/js/device/speech-detector/voicing.js";

/** A throat that rings at 700 Hz, for each sample of what drives it. */
function throat(source) {
  let [last, before] = [0, 0];
  return new Float32Array(RATE / 2).map((_, i) => {
    const ring = 1.8 * Math.cos((2 * Math.PI * 700) / RATE) * last - 0.81 * before;
    [last, before] = [source(i) + ring, last];
    return last / 20;
  });
}

let seed = 1;
function breath() {
  seed = (seed * 16807) % (2 ** 31 - 1);
  return seed / 2 ** 31 - 0.5;
}

const vowel = (hertz) => throat((i) => (((i * hertz) / RATE) % 1) - 0.5 + breath() / 10);
const cough = throat(breath);
const OFFSETS = [0, 128, 256, 384];

/** After how many milliseconds it is talk, if the model gives each frame this chance. */
function talkMs(sound, chance, offset = 0) {
  const activity = new VoiceActivity();
  for (let at = offset, ms = FRAME_MS; at + FRAME <= sound.length; at += FRAME, ms += FRAME_MS) {
    const frame = sound.subarray(at, at + FRAME);
    activity.add({ time: ms, level: 0.1, chance, voicing: voicing(frame) });
    if (activity.isTalk) return ms;
  }
  return null;
}

test("a long cough is not talk, though the model is sure of it, wherever the frames fall", () => {
  for (const offset of OFFSETS) assert.equal(talkMs(cough, 0.99, offset), null);
});

test("a vowel that it is as sure of is talk at once, from a man's pitch to a child's squeal", () => {
  for (const hertz of [85, 130, 300, 700]) {
    for (const offset of OFFSETS) assert.equal(talkMs(vowel(hertz), 0.99, offset), 128);
  }
});

test("a faint voice is talk as soon as a loud one", () => {
  const faint = vowel(300).map((sample) => sample / 1000);
  assert.equal(talkMs(faint, 0.99), 128);
});

test("the less convinced the model is, the longer it takes, and a mere yelp never counts", () => {
  assert.deepEqual(
    [0.9999, 0.97, 0.88].map((chance) => talkMs(vowel(300), chance)),
    [128, 224, null],
  );
});

test("a muted microphone has no pitch", () => {
  assert.equal(voicing(new Float32Array(FRAME)), 0);
});
