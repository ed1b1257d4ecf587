"""What many games add up to. Whole numbers only, so the order of adding changes nothing."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from statistics import NormalDist

import numpy as np

from silentsix.kernel.lanes import Ints
from silentsix.rules.transitions import STALEMATE_REBUILDS


@dataclass(eq=False)
class Histogram:
    """How often each whole number came up."""

    counts: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """By value, from 0 to the largest seen."""

    def add(self, values: Ints) -> None:
        self.counts = (self + Histogram(np.bincount(values))).counts

    def __add__(self, other: "Histogram") -> "Histogram":
        shorter, longer = sorted((self.counts, other.counts), key=len)
        counts = longer.copy()
        counts[: len(shorter)] += shorter
        return Histogram(counts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Histogram) and np.array_equal(self.counts, other.counts)

    def total(self) -> int:
        return int(self.counts.sum())

    def sum(self) -> int:
        return int(self.counts @ np.arange(len(self.counts)))

    def mean(self) -> float:
        return self.sum() / self.total()


ROUND_FIELDS = ("plays", "draws", "races", "silent_plays", "largest_hand", "rebuilds")
"""What is counted of each round, named as in `kernel.block.Block`."""
WHOLE_WIN = 12
"""Wins are counted in twelfths, which two, three or four players can share."""
_SHARES = np.array([0, *(WHOLE_WIN // winners for winners in range(1, 5))])
_Z = NormalDist().inv_cdf(0.975)


def twelfths(standings: Ints) -> Ints:
    """By seat and game, the seat's part of the win. The lowest standings share it."""
    is_lowest = standings == standings.min(axis=0)
    return np.asarray(is_lowest * _SHARES[is_lowest.sum(axis=0, dtype=np.int8)])


@dataclass
class Tally:
    deals: int = 0
    games: int = 0
    plays: int = 0
    draws: int = 0
    stalemates: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    """By the bot's place in the experiment, in twelfths."""

    # For the intervals: sums over deals, of products of a deal's wins and games.
    wins_by_wins: Counter[int] = field(default_factory=Counter)
    wins_by_games: Counter[int] = field(default_factory=Counter)
    games_by_games: int = 0

    # One entry a round.
    lengths: Histogram = field(default_factory=Histogram)
    """Plays and draws."""
    largest_hands: Histogram = field(default_factory=Histogram)
    races: Histogram = field(default_factory=Histogram)
    silent_plays: Histogram = field(default_factory=Histogram)

    match_lengths: Histogram = field(default_factory=Histogram)
    """Rounds, one entry a game."""

    def add_rounds(self, rounds: Mapping[str, Ints]) -> None:
        """`rounds` has an array for each of `ROUND_FIELDS`."""
        self.plays += int(rounds["plays"].sum())
        self.draws += int(rounds["draws"].sum())
        self.stalemates += int(np.count_nonzero(rounds["rebuilds"] == STALEMATE_REBUILDS))
        self.lengths.add(rounds["plays"] + rounds["draws"])
        self.largest_hands.add(rounds["largest_hand"])
        self.races.add(rounds["races"])
        self.silent_plays.add(rounds["silent_plays"])

    def add_deals(self, wins: Ints, games: Ints) -> None:
        """By bot and deal, the twelfths won; by deal, how many rotations were played."""
        self.deals += len(games)
        self.games += int(games.sum())
        self.games_by_games += int(games @ games)
        self.wins.update(dict(enumerate(wins.sum(axis=1).tolist())))
        self.wins_by_wins.update(dict(enumerate(np.einsum("bd,bd->b", wins, wins).tolist())))
        self.wins_by_games.update(dict(enumerate(np.einsum("bd,d->b", wins, games).tolist())))

    def merge(self, other: "Tally") -> None:
        for name in (each.name for each in fields(self)):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    @property
    def rounds(self) -> int:
        return self.lengths.total()

    def win_rate(self, bot: int) -> float:
        return self.wins[bot] / (WHOLE_WIN * self.games)

    def interval(self, bot: int) -> tuple[float, float]:
        """Wilson's 95% interval, for as many independent games as the deals are worth.

        The rotations of a deal share its luck, so the variance is taken over deals.
        """
        rate, worth = self.win_rate(bot), float(self.deals)
        if 0 < rate < 1:
            squares = (
                self.wins_by_wins[bot] / WHOLE_WIN**2
                - 2 * rate * self.wins_by_games[bot] / WHOLE_WIN
                + rate**2 * self.games_by_games
            )
            # One imagined all-or-nothing deal, so that a few even deals do not look like certainty.
            squares += rate * (1 - rate) * (self.games / self.deals) ** 2
            worth = rate * (1 - rate) * self.games**2 / squares
        pull = _Z**2 / worth
        centre = (rate + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))
