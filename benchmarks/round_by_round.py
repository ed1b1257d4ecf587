"""`trained` with the scores hidden from it, as a yardstick for what playing to them is worth."""

from dataclasses import replace
from random import Random

from silentsix import Move, View, make_bot


def choose(view: View, rng: Random) -> Move:
    return make_bot("trained").choose(view._replace(rules=replace(view.rules, target=None)), rng)
