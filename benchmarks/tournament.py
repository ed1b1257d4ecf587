"""Times `silentsix tournament` on a class of simple bots, from start to finish.

Exits with 1 if thirty bots at 200 rounds a pair would take ten minutes or more on two cores.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOTS, ROUNDS, JOBS, TARGET_SECONDS = 30, 200, 2, 600

PUPIL = """
from silentsix import Play


class Pupil:
    def choose(self, view, rng):
        def worth(move):
            if not isinstance(move, Play):
                return 0
            held = sum(card.color == (move.color or move.card.color) for card in view.hand)
            return {colour} * held + {wild} * move.card.is_wild + rng.random()

        return max(view.legal_moves, key=worth)
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=BOTS, help="fewer are scaled up by the pairs")
    count = parser.parse_args().bots
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            source = PUPIL.format(colour=number % 5 - 1, wild=(number % 3 - 1) * 50)
            Path(folder, f"pupil{number}.py").write_text(source, encoding="utf-8")
        command = ["tournament", folder, "--rounds", str(ROUNDS), "--jobs", str(JOBS), "--json"]
        started = time.perf_counter()
        said = subprocess.check_output([sys.executable, "-m", "silentsix", *command], cwd=folder)
        seconds = time.perf_counter() - started
    forfeits = sum(bot["forfeits"] for bot in json.loads(said)["bots"])
    pairs = math.comb(count, 2)
    scaled = seconds * math.comb(BOTS, 2) / pairs
    print(f"{count} bots, {pairs * ROUNDS:,} rounds, {forfeits} forfeits: {seconds:.0f} s")
    if count != BOTS:
        print(f"{BOTS} bots at that rate: {scaled:.0f} s")
    return int(scaled >= TARGET_SECONDS or forfeits > 0)


if __name__ == "__main__":
    sys.exit(main())
