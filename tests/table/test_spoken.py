"""What the page says aloud through whole rounds at a real table. Its core runs under Node."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.table.sitting import HOST, seated

SCRIPT = Path(__file__).parents[1] / "client" / "spoken.js"


def spoken(bots, thinking_ms, seeds=range(20)):
    rounds = []
    for seed in seeds:
        sitting = seated([HOST, *["bot:gentle"] * bots], seed=seed)
        sitting.finish_round()
        rounds.append(sitting.inbox[HOST])
    node = shutil.which("node", path=Path(sys.executable).parent) or "node"
    given = json.dumps({"rounds": rounds, "thinkingMs": thinking_ms})
    return json.loads(subprocess.check_output([node, SCRIPT], input=given, encoding="utf-8"))


@pytest.mark.parametrize(("bots", "thinking_ms"), [(1, 2000), (1, 10_000), (3, 2000)])
def test_nothing_that_the_narrator_repeats_is_over_a_fifth_of_a_round(bots, thinking_ms):
    rounds = spoken(bots, thinking_ms)
    for lines in rounds:
        counts = Counter(line for who, line in lines if who == "narrator")
        assert counts["Your turn! Tap a card."] + counts["Nothing fits. Draw a card!"] > 0
        assert max(counts.values()) <= max(1, len(lines) / 5), lines
    everything = Counter(line for lines in rounds for _, line in lines)
    assert max(everything.values()) <= everything.total() / 5
    assert everything["Talkative 10!"] > 0
