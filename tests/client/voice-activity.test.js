import assert from "node:assert/strict";
import { test } from "node:test";
import { FRAME_MS, VoiceActivity } from "../../src/silentsix/web/js/core/voice-activity.js";

/** Quiet, a noise, a voice that the model doubts, and one that it is sure of. */
const SOUNDS = { ".": [0.001, 0], "!": [0.1, 0.1], "?": [0.1, 0.6], V: [0.1, 0.965] };

/** A letter for each frame. A dash is one that is skipped. */
function hearing(frames) {
  const activity = new VoiceActivity();
  for (const [index, letter] of [...frames].entries()) {
    const [level, chance] = SOUNDS[letter] ?? [];
    if (letter === "-") activity.skip();
    else activity.add({ time: index * FRAME_MS, level, chance, voicing: 1 });
  }
  return activity;
}

/** Counted from the end of a long quiet. */
const firstFrame = (frames) => Math.floor(hearing(".".repeat(99) + frames).onset / FRAME_MS) - 99;

test("four sure frames are a shout, and eight are talk", () => {
  const heard = [3, 4, 7, 8].map((count) => hearing("V".repeat(count)));
  assert.deepEqual(
    heard.map(({ isShout, isTalk }) => isShout + isTalk),
    [0, 1, 1, 2],
  );
});

test("a doubt or a skipped frame starts the count again", () => {
  assert.equal(hearing("VVV?VVV-VVV").isShout, false);
});

test("a noise counts as quiet, a doubt ends it, and a skipped frame does neither", () => {
  assert.equal(hearing("..?.!--.").quietMs, 3 * FRAME_MS);
});

test("a voice began with its loudness, before the model was sure", () => {
  assert.equal(firstFrame("!!???VVVV"), 0);
});

test("the gap before a consonant is part of the voice, and a longer one is not", () => {
  assert.deepEqual([firstFrame("!!...VVVV"), firstFrame("!!....VVVV")], [0, 6]);
});

test("a long noise does not date a voice back by more than half a second", () => {
  assert.equal(firstFrame(`${"!".repeat(20)}VVVV`), 4);
});

test("a steady noise is background", () => {
  assert.equal(firstFrame(`${"!".repeat(70)}VVVV`), 70);
});
