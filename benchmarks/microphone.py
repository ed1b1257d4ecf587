"""Plays recordings into Chromium as its microphone, and counts what the page takes for talk.

It plays every WAV and Ogg file under FOLDER in real time, and gives a figure for each folder. Those
in a folder named "noise" should not count, and all others should. Exits with 1 if over 5% of a
folder's plays are misjudged.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import soundfile
from playwright.sync_api import sync_playwright

from benchmarks.hearing import RATE, ROOM, read, report
from scripts.chromium import launch
from scripts.judge_sounds import sounds_under
from tests.browser.sounds import microphone_flags
from tests.serving import Server

# Seconds of a quiet room before the sound. Each also starts it in another quarter of a frame.
OFFSETS = (2, 4.008, 6.016, 8.024)
PAGES = 4

# Returns once the file is heard, since Chromium has then read it. `isTalk` settles at its end.
LISTEN = """async (seconds) => {
  const { listen } = await import("./js/device/listening.js");
  const { FRAME_MS, VoiceActivity } = await import("./js/core/voice-activity.js");
  const [voice, stop] = [new VoiceActivity(), new AbortController()];
  const [opening, ending] = [Promise.withResolvers(), Promise.withResolvers()];
  window.isTalk = ending.promise.finally(() => stop.abort());
  let leftMs = 1000 * seconds;
  const onFrame = (frame) => {
    if (frame.level > 0) opening.resolve();
    voice.add(frame);
    leftMs -= FRAME_MS;
    if (voice.isTalk || leftMs < 0) ending.resolve(voice.isTalk);
  };
  listen(stop.signal, { onFrame, onTrouble: ending.reject, onChange() {} });
  await Promise.race([opening.promise, isTalk]);
}"""


def play(files: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file at each offset, and whether it counted as talk."""
    rng = np.random.default_rng(0)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        sync_playwright() as playwright,
    ):
        microphone = Path(data) / "microphone.wav"
        browser = launch(playwright, *microphone_flags(microphone))
        pages = [browser.new_page(reduced_motion="reduce") for _ in range(PAGES)]
        for page in pages:
            page.goto(server.url)
        for offset, start in product(OFFSETS, range(0, len(files), PAGES)):
            playing = list(zip(pages, files[start:], strict=False))
            for page, file in playing:
                sound = np.r_[np.zeros(round(offset * RATE)), read(file), np.zeros(RATE // 2)]
                soundfile.write(microphone, sound + rng.normal(0, ROOM, len(sound)), RATE)
                page.evaluate(LISTEN, len(sound) / RATE)
            yield from ((file, page.evaluate("isTalk")) for page, file in playing)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    if not (files := sounds_under(parser.parse_args().folder.resolve())):
        parser.error("that is not a folder with WAV or Ogg files")
    wrong = Counter(file for file, talk in play(files) if talk == (file.parent.name == "noise"))
    for file, count in sorted(wrong.items()):
        print(f"{file.parent.name}/{file.name}: misjudged at {count} of {len(OFFSETS)} offsets")
    met = []
    for folder, size in Counter(file.parent for file in files).items():
        count = sum(file.parent == folder for file in wrong.elements())
        plays = size * len(OFFSETS)
        name = f"{folder.name}, {count} of {plays} plays misjudged"
        met.append(report(name, 100 * count / plays, "%", at_most=5))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
