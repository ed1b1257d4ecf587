"""Bots as a user might write them, good and bad."""

import os
import time
from pathlib import Path

from silentsix.rules import Draw


class First:
    def choose(self, view, rng):
        return view.legal_moves[0]


class Chatty(First):
    def choose(self, view, rng):
        print("thinking")
        return super().choose(view, rng)


class Meddles(First):
    def choose(self, view, rng):
        rng.seed(0)
        return super().choose(view, rng)


class Raises(First):
    def choose(self, view, rng):
        return {}["oops"] if len(view.discards) > 3 else super().choose(view, rng)


class AlwaysDraws:
    def choose(self, view, rng):
        return Draw(view.seat)


class Forgetful:
    def choose(self, view, rng):
        pass


class Dies:
    def choose(self, view, rng):
        os._exit(3)


class Hangs(First):
    """Plays a few chunks, then leaves a file named `stuck` and never answers."""

    turns = 0

    def choose(self, view, rng):
        Hangs.turns += 1
        if Hangs.turns > 5000:
            Path("stuck").touch()
            time.sleep(1000)
        return super().choose(view, rng)


ready_made = First()
not_a_bot = 3
