"""What every bot is."""

from random import Random
from typing import Protocol

from silentsix.rules import Move, View


class Bot(Protocol):
    def choose(self, view: View, rng: Random) -> Move:
        """One of `view.legal_moves`. Take all chance from `rng`, so that a seed repeats."""
