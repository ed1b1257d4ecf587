/** Turns notes into sound, in a live context or an offline one. There is nothing to download. */

/** @import { Note } from "../core/notes.js" */

/** Brings the kinds to about one loudness, with room for several at once. */
const PEAKS = { tone: 0.18, bell: 0.15, rustle: 0.36, vowel: 0.26 };
const NOISE_SECONDS = 2;

let noise = /** @type {AudioBuffer | null} */ (null);

/**
 * @param {AudioNode} output
 * @param {Note[]} notes
 * @param {number} time on the context's clock
 */
export function playNotes(output, notes, time, volume = 1) {
  const audio = output.context;
  for (const note of notes) {
    const [start, end] = [time + note.at, time + note.at + note.length];
    const { source, pitch, filters } = instrument(audio, note);
    pitch.setValueAtTime(note.pitch, start);
    if (note.to) pitch.exponentialRampToValueAtTime(note.to, end);

    const envelope = new GainNode(audio, { gain: 0 });
    const peak = PEAKS[note.kind] * volume * (note.volume ?? 1);
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(peak, start + (note.attack ?? 0.01));
    // A voice holds its note, where a thing that is struck dies away.
    if (note.kind === "vowel") envelope.gain.setValueAtTime(peak, (start + end) / 2);
    envelope.gain.exponentialRampToValueAtTime(peak / 100, end - 0.005);
    envelope.gain.linearRampToValueAtTime(0, end);

    for (const filter of filters) source.connect(filter).connect(envelope);
    if (filters.length === 0) source.connect(envelope);
    envelope.connect(output);
    // From anywhere in the noise, so that no two cards sound quite alike.
    if (source instanceof OscillatorNode) source.start(start);
    else source.start(start, Math.random() * NOISE_SECONDS);
    source.stop(end);
  }
}

/**
 * @param {BaseAudioContext} audio
 * @param {Note} note
 */
function instrument(audio, { kind, pitch, formants = [] }) {
  /** @type {(frequency: number, Q: number) => BiquadFilterNode} */
  const band = (frequency, Q) => new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
  if (kind === "rustle") {
    noise ??= whiteNoise(audio);
    const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
    const filter = band(pitch, 1.2);
    return { source, pitch: filter.frequency, filters: [filter] };
  }
  const type = /** @type {const} */ ({ tone: "triangle", bell: "sine", vowel: "sawtooth" })[kind];
  const source = new OscillatorNode(audio, { type, frequency: pitch });
  return { source, pitch: source.frequency, filters: formants.map((each) => band(each, 3)) };
}

/** @param {BaseAudioContext} audio */
function whiteNoise(audio) {
  const buffer = audio.createBuffer(1, NOISE_SECONDS * audio.sampleRate, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index += 1) samples[index] = Math.random() * 2 - 1;
  return buffer;
}
