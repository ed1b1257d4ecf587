"""Measures the app in Chromium, with its files cached: `python -m benchmarks.app [PART...]`.

Needs Linux. Exits with 1 if a figure misses its target.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.app import kills, memory, speed, stars
from benchmarks.app.device import Device
from scripts.app.parts import gather

PARTS = {
    "start": speed.start,
    "taps": speed.taps,
    "memory": memory.run,
    "kills": kills.run,
    "stars": stars.run,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = dict.fromkeys(parser.parse_args().parts or PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        gather(parts := Path(name) / "parts")
        met = [PARTS[part](Device(playwright, parts, Path(name) / part)) for part in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
