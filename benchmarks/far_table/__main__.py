import argparse
import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.far_table import cases
from benchmarks.far_table.world import PATIENCE_MS, World

CASES = ("joining", "bad_line", "drops", "no_direct_route", "relay_stops", "voices")

parser = argparse.ArgumentParser("scripts/far-table", description=cases.__doc__)
parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
names = parser.parse_args().only
expect.set_options(timeout=PATIENCE_MS)
figures = {}
with ExitStack() as cleanup:
    folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    world = World(cleanup, cleanup.enter_context(sync_playwright()), folder)
    for name in names:
        try:
            figures[name] = getattr(cases, name)(world)
        except (AssertionError, Error) as error:
            figures[name] = {"failed": str(error)[:500], "ok": False}
        print(name, figures[name], file=sys.stderr)
        world.reset()
print(json.dumps(figures))
sys.exit(not all(each["ok"] for each in figures.values()))
