import assert from "node:assert/strict";
import { test } from "node:test";
import { arranged } from "../../src/silentsix/web/js/core/cards.js";
import { wordsIn } from "../../src/silentsix/web/js/core/words.js";
import { person, wordsOf } from "./sitting.js";

const [en, fr, de] = ["en", "fr", "de"].map(wordsOf);

test("a count takes the form that its language gives it", () => {
  const points = ({ t }) => [0, 1, 2].map((count) => t("points", { count }));
  assert.deepEqual(points(en), ["0 points", "1 point", "2 points"]);
  assert.deepEqual(points(fr), ["0 point", "1 point", "2 points"]);
});

test("French elides before a vowel, and no other language does", () => {
  const tables = ["Ours", "Émile", "Chat"].map((name) => fr.t("home.visit", { name }));
  assert.deepEqual(tables, ["La table d’Ours", "La table d’Émile", "La table de Chat"]);
  assert.match(wordsOf("es").t("home.visit", { name: "Oso" }), / de Oso$/);
});

test("a name is put in as it was typed", () => {
  assert.equal(en.t("turn.of", { name: "$& {name}" }), "$& {name}’s turn");
});

test("a missing message is reported, and its key stands in", () => {
  const complaints = [];
  const { t } = wordsIn("en", {}, (complaint) => complaints.push(complaint));
  assert.deepEqual([t("hello"), complaints], ["hello", ["No message for hello"]]);
});

test("players go by their names or else their animals, listed as the language lists them", () => {
  const players = [person("fox"), person("cat", { name: "Mia" })];
  assert.deepEqual([en.namesOf(players), de.namesOf(players)], ["Fox and Mia", "Fuchs und Mia"]);
});

test("cards go by their nicknames", () => {
  const names = ["R3", "Y6", "G8", "B10", "R1"].map(en.cardName).join(", ");
  assert.equal(names, "red 3, yellow Silent 6, green Lazy 8, blue Talkative 10, Wild 1");
  assert.deepEqual([en.playName("R1", "blue"), en.playName("R11")], ["Wild 1 (blue)", "red 11"]);
});

test("a hand keeps its order, with the wilds at the end", () => {
  assert.deepEqual(arranged(["R1", "R11", "Y1", "G10"]), ["R11", "G10", "R1", "Y1"]);
});

test("a refusal that is newer than the page still gets words", () => {
  assert.equal(en.refusalText("host_only"), en.t("refused.host_only"));
  assert.equal(en.refusalText("of_the_future"), en.t("refused.server_error"));
});

test("somebody's own bot keeps its name", () => {
  assert.deepEqual(["random", "own:random"].map(en.botName), ["Silly", "random"]);
});

test("seconds have the language's decimal mark", () => {
  assert.match(en.seconds(1500), /^1\.50\ss$/);
  assert.match(de.seconds(1500, 1), /^1,5\s/);
});
