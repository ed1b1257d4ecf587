"""Runs the page's speech detector, in Chromium, on every WAV and Ogg file under a folder.

The last line is a JSON object: whether each file would have counted as talk in silence.
"""

import argparse
import base64
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from scripts.chromium import launch
from tests.serving import Server

SUFFIXES = (".wav", ".ogg", ".oga", ".opus")
MOST_MEGABYTES = 50
MICROPHONE_RATE = 48_000
# Seconds of a quiet room before the sound, since the model grows keener in one. Each also starts
# the sound in another third of a frame.
OFFSETS = (5, 5.011, 5.021)

# The file takes the microphone's place, with a room's hiss and without the rumble that a browser
# filters out. All after that is the game's own.
JUDGE = """async ([encoded, rate, offset]) => {
  const { detect } = await import("./js/device/speech-detector/detector.js");
  const { FRAME_MS, VoiceActivity } = await import("./js/core/voice-activity.js");
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const decoder = new OfflineAudioContext(1, 1, rate);
  const buffer = await decoder.decodeAudioData(bytes.buffer).catch(() => null);
  if (!buffer) return null;

  const context = new OfflineAudioContext(1, buffer.length + (offset + 1) * rate, rate);
  const hiss = context.createBuffer(1, context.length, rate);
  let seed = 1;
  const random = () => (seed = (seed * 16807) % (2 ** 31 - 1)) / 2 ** 31 - 0.5;
  hiss.copyToChannel(hiss.getChannelData(0).map(() => random() / 1000), 0);
  const room = new AudioBufferSourceNode(context, { buffer: hiss });
  const source = new AudioBufferSourceNode(context, { buffer });
  const microphone = new BiquadFilterNode(context, { type: "highpass", frequency: 60 });
  for (const node of [source, room]) node.connect(microphone);
  room.start();
  source.start(offset);

  const verdict = { talk_ms: null, onset_ms: null };
  const voice = new VoiceActivity();
  const { promise: ended, resolve } = Promise.withResolvers();
  const stop = new AbortController();
  await detect(microphone, (seconds) => 1000 * (seconds - offset), stop.signal, (frame) => {
    voice.add(frame);
    if (voice.isShout) verdict.onset_ms ??= voice.onset;
    if (voice.isTalk) verdict.talk_ms ??= frame.time + FRAME_MS;
    if (voice.isTalk || frame.time > 1000 * buffer.duration + 500) resolve();
  });
  await Promise.all([context.startRendering(), ended]);
  stop.abort();
  return verdict;
}"""


@contextmanager
def game_page() -> Iterator[Page]:
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(reduced_motion="reduce")
        page.goto(server.url)
        yield page


def judge(
    page: Page, sound: bytes, rate: int = MICROPHONE_RATE, offset: float = OFFSETS[0]
) -> dict[str, float | None]:
    """When the sound first counted as talk, and when a race would have timed it from, if ever."""
    verdict = page.evaluate(JUDGE, [base64.b64encode(sound).decode(), rate, offset])
    if verdict is None:
        raise ValueError("it is empty, damaged, or not a kind of sound that Chromium can play")
    return verdict


def is_talk(page: Page, sound: bytes) -> bool:
    """What the game would decide at two offsets out of three."""
    votes = (judge(page, sound, offset=offset)["talk_ms"] is not None for offset in OFFSETS)
    first, second = next(votes), next(votes)
    return first if first == second else next(votes)


def sounds_under(folder: Path) -> list[Path]:
    # macOS leaves a "._" file of its own beside each one that it copies.
    files = (path for path in folder.rglob("*") if not path.name.startswith("._"))
    return sorted(path for path in files if path.suffix.lower() in SUFFIXES and path.is_file())


def read(path: Path) -> bytes:
    if path.stat().st_size > MOST_MEGABYTES * 1e6:
        raise ValueError(f"it is over {MOST_MEGABYTES} MB")
    return path.read_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/hearing", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not folder.is_dir():
        parser.error(f"{str(folder)!r} is not a folder")
    sounds = sounds_under(folder)
    verdicts = {}
    with game_page() as page:
        for path in sounds:
            name = path.relative_to(folder).as_posix()
            try:
                verdicts[name] = is_talk(page, read(path))
            except (OSError, ValueError) as error:
                print(f"Cannot judge {name!r}: {error}.", file=sys.stderr)
    print(f"{sum(verdicts.values())} of {len(verdicts)} files count as talk.", file=sys.stderr)
    print(json.dumps(verdicts))
    return 0 if len(verdicts) == len(sounds) else 1


if __name__ == "__main__":
    sys.exit(main())
