/** The sound of day: verses for a music box, made up as it goes, with birds between them. */

/** @import { Note } from "./notes.js" */
/** @import { Session } from "./session.js" */
import { soundsHere } from "./animal-talk.js";
import { bell, rustle } from "./notes.js";

/** @typedef {{seconds: number, notes: Note[]}} Bar */

/** In semitones. No two notes of this scale clash, with each other or with the game's chimes. */
const SCALE = [-5, -3, 0, 2, 4, 7, 9, 12, 14, 16];
const KEYNOTE = 523.25;
const HOME = SCALE.indexOf(0);
/** The beats of a bar on which notes fall. */
const RHYTHMS = [
  [0, 1, 2],
  [0, 2, 3],
  [0, 1.5, 2],
  [0, 1, 2, 3],
  [0, 0.5, 1, 2],
  [0, 2],
];
const BASSES = [
  [-12, -15, -10, -17],
  [-12, -8, -15, -17],
  [-15, -12, -10, -17],
];

/**
 * Never in a silence or a race, which is when the table's devices listen. So it needs no excuse.
 * @param {Session} session
 */
export function isTuneWanted(session) {
  const { prefs, clock, hasFarVoices } = session.deps;
  if (!session.isPlaying || !prefs.music || prefs.muted || clock.isHidden) return false;
  const { game, table } = session;
  const isDay = game.phase === "turn" && !game.silent && !table.paused && !session.isOffline;
  return isDay && !hasFarVoices() && soundsHere(session);
}

/**
 * @param {() => number} random
 * @returns {Generator<Bar, never>}
 */
export function* dayTune(random) {
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  /** @param {number} semitones */
  const hertz = (semitones) => KEYNOTE * 2 ** (semitones / 12);
  let degree = HOME;
  const motif = () =>
    pick(RHYTHMS).map((at) => {
      const step = pick([-2, -1, -1, 1, 1, 2]);
      degree += degree + step in SCALE ? step : -step;
      return [at, degree];
    });
  while (true) {
    const [beat, bass, theme] = [0.62 + random() * 0.2, pick(BASSES), motif()];
    // The theme comes back and the verse ends at home, which makes it a tune and not wind chimes.
    const verse = [theme, motif(), theme, motif(), motif(), motif(), theme, [[0, HOME]]];
    for (const [bar, melody] of verse.entries()) {
      const notes = melody.map(([at, each]) =>
        bell(at * beat, 2.2, hertz(SCALE[each]), { volume: 0.16 + random() * 0.06 }),
      );
      const low = hertz(bar === verse.length - 1 ? -12 : bass[bar % bass.length]);
      notes.push(bell(0, 7 * beat, low, { attack: 0.08, volume: 0.13 }));
      yield { seconds: 4 * beat, notes };
    }
    for (let left = pick([2, 3, 4, 5]); left > 0; left -= 1) yield meadow(random);
  }
}

/** A breath of wind, and a bird. @param {() => number} random */
function meadow(random) {
  const [start, pitch, gap] = [random() * 2, 2200 + random() * 1200, 0.1 + random() * 0.1];
  const song = { to: pitch * (0.7 + random() * 0.7), attack: 0.02, volume: 0.1 };
  const notes = Array.from({ length: 2 + random() * 4 }, (_, index) =>
    bell(start + index * gap, gap, pitch, song),
  );
  notes.push(rustle(0, 7, 500 + random() * 400, { attack: 2, volume: 0.1 }));
  return { seconds: 3, notes };
}
