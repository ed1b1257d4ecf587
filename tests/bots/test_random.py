"""`random` is the yardstick, so its odds are worked out exactly and not sampled."""

from collections import Counter
from fractions import Fraction
from itertools import product

from silentsix.bots import make_bot
from silentsix.rules import COLORS, GameState
from tests.stacking import stacked_deck


class Dice:
    """Stands in for the generator: each choice is made by the next of the given rolls."""

    def __init__(self, rolls):
        self.rolls = iter(rolls)

    def choice(self, options):
        return options[next(self.rolls) % len(options)]


def test_random_picks_evenly_among_cards_and_then_evenly_among_colours():
    deck = stacked_deck(["R2 B9 G1 Y3 Y4", "", ""], "R9")
    view = GameState.start("ABC", deck).view(0)
    # Twelve sides divide evenly among three cards, four colours or six moves.
    throws = list(product(range(12), repeat=2))
    seen = Counter(str(make_bot("random").choose(view, Dice(rolls))) for rolls in throws)
    assert {move: Fraction(count, len(throws)) for move, count in seen.items()} == {
        "0 play R2": Fraction(1, 3),
        "0 play B9": Fraction(1, 3),
        **{f"0 play G1 {color}": Fraction(1, 12) for color in COLORS},
    }
