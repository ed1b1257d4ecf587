"""The bots that the kernel can play by itself, as its styles and policies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from silentsix.bots.simple import CleverBot, GentleBot
from silentsix.kernel.lanes import Ints, Weights
from silentsix.kernel.policy import policies_of

_WEIGHTS = {"clever": CleverBot.weights, "gentle": GentleBot.weights}
KERNEL_BOTS = ("random", *_WEIGHTS)


class Seating(NamedTuple):
    styles: Ints
    """As in `Block.styles`: a column, with a row for each seat."""
    policies: Weights

    @property
    def players(self) -> int:
        return len(self.styles)


def seating_of(bots: Sequence[str]) -> Seating:
    thinkers = [name for name in _WEIGHTS if name in bots]
    styles = np.array([[thinkers.index(name) + 1 if name in thinkers else 0] for name in bots])
    return Seating(styles, policies_of(*(_WEIGHTS[name]._asdict() for name in thinkers)))
