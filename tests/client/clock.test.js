import assert from "node:assert/strict";
import { test } from "node:test";
import { sleep, Timers } from "../../src/silentsix/web/js/core/clock.js";
import { HandClock } from "./clock.js";

test("a timer takes the place of another with its name", () => {
  const [clock, rung] = [new HandClock(), []];
  const timers = new Timers(clock);
  timers.after("tea", 100, () => rung.push("first"));
  timers.after("tea", 300, () => rung.push("second"));
  timers.after("egg", 200, () => rung.push("egg"));
  clock.advance(1000);
  assert.deepEqual(rung, ["egg", "second"]);
});

test("a repeating timer can end itself", () => {
  const [clock, times] = [new HandClock(), []];
  const timers = new Timers(clock);
  timers.every("tick", 100, () => times.push(clock.now()) === 3 && timers.cancel("tick"));
  clock.advance(1000);
  assert.deepEqual(times, [100, 200, 300]);
});

test("closing leaves no timer and no waker", () => {
  const clock = new HandClock();
  const timers = new Timers(clock);
  timers.every("tick", 100, () => {});
  timers.onWake(() => {});
  clock.advance(250);
  assert.equal(clock.pending, 2);
  timers.close();
  assert.equal(clock.pending, 0);
});

test("one sleep follows another", async () => {
  const clock = new HandClock();
  const woke = sleep(clock, 100)
    .then(() => sleep(clock, 50))
    .then(clock.now);
  await clock.pass(1000);
  assert.equal(await woke, 150);
});
