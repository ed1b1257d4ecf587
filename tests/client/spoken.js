/** Reads rounds of a real table's updates, and prints what each has said aloud. */

import { readFileSync } from "node:fs";
import { remarks, reminder } from "../../src/silentsix/web/js/core/narrator.js";
import { Sitting, wordsOf } from "./sitting.js";

const en = wordsOf("en");
const { rounds, thinkingMs } = JSON.parse(readFileSync(0, "utf8"));

function spokenIn(updates) {
  const { session, clock, cues } = new Sitting();
  const made = [];
  for (const [index, update] of updates.entries()) {
    session.onState(update, index === 0);
    if (session.isPlaying) made.push(...remarks(en, session, cues.at(-1).before));
    cues.length = 0;
    if (session.hand?.moves.length) clock.advance(thinkingMs);
    if (cues.some((cue) => cue?.type === "stalled")) made.push(reminder(en, session, false));
  }
  // The catalogue's lines, of which a few open with a word or two and a stop.
  const lines = (text) => text.split(/(?<=[.!])(?<!Your turn!|Shh!|Nothing fits\.) /);
  return made.flatMap(({ speak, animal }) =>
    speak ? lines(speak).map((line) => [animal ?? "narrator", line]) : [],
  );
}

console.log(JSON.stringify(rounds.map(spokenIn)));
