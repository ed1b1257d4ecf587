import assert from "node:assert/strict";
import { test } from "node:test";
import { babble, voiceOf } from "../../src/silentsix/web/js/core/animal-voices.js";
import { remarks } from "../../src/silentsix/web/js/core/narrator.js";
import { ANIMALS } from "../../src/silentsix/web/js/core/prefs.js";
import { bot, person, race, Sitting, wordsOf } from "./sitting.js";

const en = wordsOf("en");
const SEATS = [person("fox"), person("bear"), bot("turtle"), bot("owl")];
const said = (seat) => ({ events: [{ type: "said", seat, phrase: "wow" }] });
const racing = (...called) => ({ table: { race: race("prompt", { called }) } });
const decided = (...seats) => ({
  table: { race: null },
  events: [
    { type: "race_decided", times: seats.map((seat) => ({ seat, outcome: "called", ms: 900 })) },
  ],
});

/** Fox's device is the host. */
function device(seats, prefs) {
  const you = { host: seats.includes(0) };
  return new Sitting({ seats, prefs }).update({ table: { seats: SEATS }, you });
}

function aloud(sitting, change) {
  const { session, cues } = sitting.update(change);
  return remarks(en, session, cues.at(-1).before)
    .filter(({ speak, chirp }) => speak || chirp)
    .map(({ animal = "narrator", speak, chirp }) => (chirp ? "chirp" : `${animal}: ${speak}`));
}

test("in one room a phrase is said by one device: its player's, or for a bot the host's", () => {
  const room = (change) => [[0], [1], []].flatMap((seats) => aloud(device(seats), change));
  assert.deepEqual(room(said(1)), ["chirp", "bear: Wow!", "chirp"]);
  assert.deepEqual(room(said(2)), ["turtle: Wow!", "chirp", "chirp"]);
});

test("a device that is known to be by itself says everybody's", () => {
  const calling = Object.assign(device([1]), { hasFarVoices: true });
  for (const far of [calling, device([1], { listening: "alone" })]) {
    assert.deepEqual([aloud(far, said(0)), aloud(far, said(2))], [["fox: Wow!"], ["turtle: Wow!"]]);
  }
});

test("a bot's worn small talk is only a chirp, but a phrase, its answer and a slip are said", () => {
  const twice = (sitting, change) => [aloud(sitting, change), aloud(sitting, change)].flat();
  assert.deepEqual(twice(device([0]), said(2)), ["turtle: Wow!", "chirp"]);
  const chat = device([0]);
  assert.deepEqual(twice(chat, said(0)), ["fox: Wow!", "fox: Wow!"]);
  assert.deepEqual(twice(chat, said(2)), ["turtle: Wow!", "turtle: Wow!"]);
  const hushed = device([0]).update({ game: { silent: true } });
  assert.deepEqual(twice(hushed, said(2)), ["turtle: Wow!", "turtle: Wow!"]);
});

test("a bot names its wild's colour, and where it is not heard the narrator does", () => {
  const wild = { events: [{ type: "played", seat: 2, card: "B1", color: "green", fit: "wild" }] };
  assert.deepEqual(aloud(device([0]), wild), ["turtle: Green!"]);
  const told = "narrator: Turtle plays a Wild 1 and picks green.";
  assert.deepEqual(aloud(device([1]), wild), ["chirp", told]);
});

test("each bot shouts once as it calls, even the last", () => {
  const sitting = device([0]).update(racing());
  const changes = [racing(3), racing(0, 3), racing(0, 1, 3), decided(3, 0, 1, 2), {}];
  assert.deepEqual(
    changes.map((change) => aloud(sitting, change)),
    [["owl: Talkative 10!"], [], [], ["turtle: Talkative 10!"], []],
  );
});

test("no animal makes a sound until a player whose shout is listened for has called", () => {
  const sitting = device([0], { listening: "alone" }).update(racing());
  assert.deepEqual([aloud(sitting, racing(3)), aloud(sitting, said(1))], [[], []]);
  assert.deepEqual(aloud(sitting, racing(0, 3)), ["owl: Talkative 10!"]);
  const last = device([0], { listening: "alone" }).update(racing(1, 2, 3));
  assert.deepEqual(aloud(last, decided(3, 2, 1, 0)), ["owl: Talkative 10!"]);
});

test("each animal has a voice of its own, and a babble for any words", () => {
  const all = [...ANIMALS, "turtle", "monkey", "raccoon", "owl", "android", "narrator"];
  assert.equal(new Set(all.map((animal) => voiceOf(animal).pitch)).size, all.length);
  for (const text of ["Grün!", "", "小明", "a b ".repeat(99)]) {
    const notes = babble("turtle", text);
    // It must be over before the shortest warning of a race is.
    assert.ok(notes.length > 0 && notes.every((n) => n.pitch > 0 && n.at + n.length < 1.5), text);
  }
});
