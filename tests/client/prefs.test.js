import assert from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_SETTINGS, Prefs } from "../../src/silentsix/web/js/core/prefs.js";
import { storageWith } from "./sitting.js";

function opened(storage, token = "new") {
  const prefs = new Prefs(storage);
  prefs.load(token);
  return prefs;
}

test("a browser keeps the token that it was first given, and its TV's follows from it", () => {
  const storage = storageWith();
  opened(storage, "first");
  const { token, watchToken } = opened(storage, "second");
  assert.deepEqual([token, watchToken], ["first", "first-watch"]);
});

test("a choice is told once, and outlasts the page", () => {
  const [storage, told] = [storageWith(), []];
  const prefs = opened(storage);
  prefs.onChange = () => told.push(prefs.muted);
  prefs.remember({ muted: true });
  assert.deepEqual([told, opened(storage).muted], [[true], true]);
});

test("what an earlier release stored gains the newer settings, and is itself left as it was", () => {
  const earlier = { token: "a", watchToken: "b", settings: { target: 100, silence: false } };
  const storage = storageWith(earlier);
  const { settings, watchToken, listening } = opened(storage);
  assert.deepEqual(settings, { ...DEFAULT_SETTINGS, target: 100, silence: false });
  assert.deepEqual([watchToken, listening], ["b", null]);
  assert.deepEqual(storage.read(), { ...storage.read(), ...earlier });
});

test("one tab's choice does not undo another's", () => {
  const storage = storageWith();
  const [one, another] = [opened(storage), opened(storage)];
  one.remember({ language: "fr" });
  another.remember({ muted: true });
  const { language, muted } = opened(storage);
  assert.deepEqual([language, muted], ["fr", true]);
});

test("two tabs that add to one list both count", () => {
  const storage = storageWith();
  const tabs = [opened(storage), opened(storage)];
  for (const [key, tab] of tabs.entries()) tab.remember(() => ({ visits: [...tab.visits, key] }));
  assert.deepEqual(opened(storage).visits, [0, 1]);
});

test("with storage that keeps nothing, choices last the visit", () => {
  const prefs = opened({ read: () => ({}), write() {} });
  prefs.remember({ bot: "clever" });
  prefs.remember({ muted: true });
  assert.deepEqual([prefs.token, prefs.bot], ["new", "clever"]);
});
