"""How the app's loading of a file grows with its games: `python -m benchmarks.backup`.

Runs the app's host under plain Python, with a dict for IndexedDB. Exits with 1 if ten times the
games take more than 15 times as long.
"""

import asyncio
import sys
import time

from tests.app.paging import Page

FEW, MANY, MOST_RATIO = 100, 1000, 15


async def seconds_to_load(file: dict[str, object], games: int) -> float:
    page, start = await Page.open(), time.process_time()
    assert await page.ask("load_games", body=file) == {"added": games}
    page.app._serving.cancel()
    return time.process_time() - start


async def main() -> int:
    page = await Page.open()
    for _ in range(MANY):
        await (await (await page.deal(target=100)).play(3)).close()
    saved, seconds = await page.ask("save_games"), {}
    for games in (FEW, MANY):
        file = {**saved, "unfinished": saved["unfinished"][:games]}
        seconds[games] = min([await seconds_to_load(file, games) for _ in range(5)])
        print(f"{games:,} unfinished games: {seconds[games] * 1000:.0f} ms")
    ratio = seconds[MANY] / seconds[FEW]
    print(f"{ratio:.1f} times the work, against a target of {MOST_RATIO}")
    return int(ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
