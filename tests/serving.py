"""A real server in its own process, on loopback, with decks that a test can stack."""

import json
import os
import subprocess
import sys
from pathlib import Path

from silentsix.limits import Limits
from silentsix.rules import DECK
from silentsix.rules.cards import format_cards, parse_cards
from silentsix.table import Dealer

ROOT = Path(__file__).parent.parent


class StackedDealer(Dealer):
    """Deals the given decks in order, and seeded shuffles after them."""

    def __init__(self, decks=(), seed=1, tempo=1.0):
        super().__init__(seed)
        self.decks = list(decks)
        self.tempo = tempo

    def shuffle(self, cards):
        if len(cards) == len(DECK) and self.decks:
            return self.decks.pop(0)
        return super().shuffle(cards)


class Server:
    def __init__(self, data, decks=(), seed=1, tempo=0.02, env=None, **options):
        self.data = Path(data)
        self.port = 0
        self._dealer = {"decks": [format_cards(d) for d in decks], "seed": seed, "tempo": tempo}
        self._options = options
        self._env = {**os.environ, **(env or {})}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        options = {"data": str(self.data), "host": "127.0.0.1", "port": self.port, **self._options}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.serving", json.dumps([options, self._dealer])],
            cwd=ROOT,
            env=self._env,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.port = int(self.process.stdout.readline())
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


def _serve(options, dealer):
    from silentsix.bots.process import table_bots
    from silentsix.server.options import Options
    from silentsix.server.run import run

    decks = [parse_cards(deck) for deck in dealer.pop("decks")]
    # Tests play far faster than people do.
    options["limits"] = Limits(**{"messages_per_second": 10_000, **options.get("limits", {})})
    with table_bots(options.pop("bots", []), is_quiet=True) as (_, own):
        run(
            Options(**{**options, "data": Path(options["data"]), "own_bots": own}),
            lambda listening: print(listening.port, flush=True),
            lambda: StackedDealer(decks, **dealer),
        )


if __name__ == "__main__":
    _serve(*json.loads(sys.argv[1]))
