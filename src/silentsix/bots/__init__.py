"""Computer players. A bot sees its seat's `View` and nothing else."""

from random import Random
from typing import Protocol

from silentsix.bots.expert import ExpertBot
from silentsix.bots.simple import CleverBot, GentleBot, RandomBot
from silentsix.bots.trained import TrainedBot
from silentsix.rules import Move, SetupError, View
from silentsix.rules.errors import quote

__all__ = ["BOT_NAMES", "EXPERT", "OWN", "UNDERSTUDY", "Bot", "make_bot"]


class Bot(Protocol):
    def choose(self, view: View, rng: Random) -> Move:
        """One of `view.legal_moves`. Take all chance from `rng`, so that a seed repeats."""


_BOTS: dict[str, type[Bot]] = {
    "gentle": GentleBot,
    "random": RandomBot,
    "clever": CleverBot,
    "trained": TrainedBot,
    "expert": ExpertBot,
}

BOT_NAMES = tuple(_BOTS)
"""Weakest first."""

EXPERT = "expert"
UNDERSTUDY = "trained"
"""Plays for the expert when that cannot."""
OWN = "own:"
"""At a table, a user's bot is known by this and a name, which is only ever a label."""


def make_bot(name: str) -> Bot:
    if name not in _BOTS:
        raise SetupError(f"there is no bot {quote(name)}: use {', '.join(BOT_NAMES)}")
    return _BOTS[name]()
