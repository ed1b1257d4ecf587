import assert from "node:assert/strict";
import { test } from "node:test";
import { dayTune, isTuneWanted } from "../../src/silentsix/web/js/core/day-tune.js";
import { race, Sitting } from "./sitting.js";

const isOn = (change, prefs) => isTuneWanted(new Sitting({ prefs }).update(change).session);

test("the tune is on by day, and never while the game listens", () => {
  const sitting = new Sitting({ prefs: { listening: "alone" } });
  const after = (change) => {
    const { session } = sitting.update(change);
    return [isTuneWanted(session), session.talkJudge.task];
  };
  assert.deepEqual(after({}), [true, "rest"]);
  assert.deepEqual(after({ game: { silent: true } }), [false, "silence"]);
  assert.deepEqual(after({ game: { silent: false } }), [true, "rest"]);
  const racing = { game: { phase: "race" }, table: { race: race("warning") } };
  assert.deepEqual(after(racing), [false, "race"]);
});

test("it is off outside play, by either switch, when hidden, and with far voices", () => {
  for (const change of [{ game: null }, { game: { phase: "over" } }, { table: { paused: true } }]) {
    assert.equal(isOn(change), false);
  }
  assert.deepEqual([isOn({}, { music: false }), isOn({}, { muted: true })], [false, false]);
  const [hidden, calling] = [new Sitting().update(), new Sitting().update()];
  hidden.clock.isHidden = calling.hasFarVoices = true;
  assert.deepEqual([isTuneWanted(hidden.session), isTuneWanted(calling.session)], [false, false]);
});

test("a room has one tune, the host's", () => {
  const guest = { you: { host: false } };
  assert.deepEqual(
    [isOn({}), isOn(guest), isOn(guest, { listening: "alone" })],
    [true, false, true],
  );
});

test("in an hour no stretch of melody comes twice, and a good part is only meadow", () => {
  let seed = 1;
  const bars = dayTune(() => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  });
  const [melodies, time] = [[], { tune: 0, meadow: 0 }];
  while (time.tune + time.meadow < 3600) {
    const { notes, seconds } = bars.next().value;
    const isMeadow = notes.some(({ kind }) => kind === "rustle");
    time[isMeadow ? "meadow" : "tune"] += seconds;
    if (!isMeadow) melodies.push(notes.map(({ pitch }) => Math.round(pitch)).join());
  }
  const stretches = melodies.slice(8).map((_, bar) => melodies.slice(bar, bar + 8).join(" "));
  assert.equal(new Set(stretches).size, stretches.length);
  assert.ok(time.meadow > 900 && time.tune > 1800, JSON.stringify(time));
});
