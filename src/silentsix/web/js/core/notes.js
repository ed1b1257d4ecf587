/** The game's sounds as lists of notes, which `device/synth.js` plays. */

/**
 * @typedef {object} Note
 * @property {"tone" | "bell" | "rustle" | "vowel"} kind a rustle is noise about its pitch
 * @property {number} at in seconds, as are `length` and `attack`
 * @property {number} length
 * @property {number} pitch in hertz
 * @property {number} [to] the pitch to slide to
 * @property {number} [attack]
 * @property {number} [volume] where 1 is usual
 * @property {number[]} [formants] the pitches that make a vowel the one it is
 */

/** @type {(kind: Note["kind"]) => (at: number, length: number, pitch: number, more?: Partial<Note>) => Note} */
const noteOf = (kind) => (at, length, pitch, more) => ({ kind, at, length, pitch, ...more });
const tone = noteOf("tone");
export const bell = noteOf("bell");
export const rustle = noteOf("rustle");
export const vowel = noteOf("vowel");

/** @type {(pitches: number[], gap: number) => Note[]} */
const tune = (pitches, gap) => pitches.map((pitch, index) => tone(index * gap, gap * 2.2, pitch));

/** A card's edge snaps, and the table under it thuds. @param {number} at */
const slap = (at) => [
  rustle(at, 0.05, 3200, { attack: 0.002, volume: 1.2 }),
  rustle(at, 0.1, 420, { attack: 0.003, volume: 3 }),
];
const slide = [rustle(0, 0.2, 1400, { to: 4200, attack: 0.11, volume: 0.45 })];
/** The cards fall faster and faster, and are then knocked square. */
const riffle = Array.from({ length: 20 }, (_, card) =>
  rustle(0.05 * card ** 0.8, 0.04, card % 2 ? 2300 : 3100, { attack: 0.002, volume: 0.8 }),
);

/** @param {number} count a rising chime for each */
const stars = (count) =>
  [1047, 1319, 1568]
    .slice(0, count)
    .flatMap((pitch, star) => [
      bell(star * 0.3, 0.7, pitch),
      bell(star * 0.3 + 0.06, 0.5, pitch * 2, { volume: 0.3 }),
    ]);

/** @satisfies {Record<string, Note[]>} */
export const SOUNDS = {
  play: slap(0),
  draw: slide,
  shuffle: [...riffle, ...slap(0.66)],
  turn: tune([659, 880], 0.11),
  wrong: tune([233, 196], 0.12),
  wild: [...slap(0), ...tune([523, 659, 784, 1047, 1319], 0.06)],
  hush: [rustle(0.25, 1, 3400, { attack: 0.2, volume: 0.5 })],
  wake: tune([523, 784, 1047, 1568], 0.08),
  doze: [tone(0, 0.7, 330, { to: 130 })],
  penalty: [...slide, tone(0, 0.35, 440, { to: 220 })],
  ready: tune([392, 392], 0.2),
  go: [tone(0, 0.35, 1047)],
  blip: [tone(0, 0.07, 1047)],
  count: [tone(0, 0.05, 880)],
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.13),
  end: tune([523, 587, 659, 784], 0.16),
  oneStar: stars(1),
  twoStars: stars(2),
  threeStars: stars(3),
  // Peeled off its sheet, and then it sparkles.
  sticker: [
    rustle(0, 0.25, 900, { to: 5000, attack: 0.18, volume: 0.4 }),
    ...[1568, 2093, 2637].map((pitch, index) => bell(0.24 + index * 0.07, 0.4, pitch)),
  ],
};
