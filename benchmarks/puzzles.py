"""How long a new puzzle takes to make, at each level: `python -m benchmarks.puzzles`.

Exits with 1 if any level's 99th percentile is over the target.
"""

import sys
import time
from random import Random
from statistics import quantiles

from silentsix.puzzles import LEVELS, make

PUZZLES, TARGET_MS = 300, 30


def milliseconds(level: int, rng: Random) -> float:
    start = time.process_time()
    make(level, rng)
    return (time.process_time() - start) * 1000


def main() -> int:
    rng, worst = Random(0), 0.0
    for level in range(LEVELS):
        times = [milliseconds(level, rng) for _ in range(PUZZLES)]
        median, high = quantiles(times, n=100)[49::49]
        print(f"level {level}: median {median:.1f}, p99 {high:.1f}, most {max(times):.1f} ms")
        worst = max(worst, high)
    print(f"{worst:.1f} ms of CPU at the worst 99th percentile, against a target of {TARGET_MS}")
    return int(worst > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
