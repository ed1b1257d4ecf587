"""What many games add up to. Whole numbers only, so the order of adding changes nothing."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from statistics import NormalDist
from typing import NamedTuple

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
_IMAGINED_DEALS = 8


def twelfths(standings: Ints) -> Ints:
    """By seat and game, the seat's part of the win. The lowest standings share it."""
    is_lowest = standings == standings.min(axis=0)
    return np.asarray(is_lowest * _SHARES[is_lowest.sum(axis=0, dtype=np.int8)])


class Estimate(NamedTuple):
    """With the ends of its 95% interval."""

    value: float
    low: float
    high: float


class Games(NamedTuple):
    """What an engine made of some deals."""

    rounds: Sequence[tuple[Ints, Mapping[str, Ints]]]
    """In batches: the game that each round belongs to, and an array for each of `ROUND_FIELDS`."""
    lengths: Ints
    """In rounds."""
    standings: Ints
    """By seat and game: scores in a match, else cards left. The lowest wins."""

    def measures(self) -> dict[str, Ints]:
        """Each is a whole number for each game."""
        wins = {f"wins_{seat}": each for seat, each in enumerate(twelfths(self.standings))}
        totals = {name: np.zeros_like(self.lengths) for name in ROUND_FIELDS if name != "rebuilds"}
        for games, rounds in self.rounds:
            for name, total in totals.items():
                (np.maximum if name == "largest_hand" else np.add).at(total, games, rounds[name])
        return wins | totals | {"rounds": self.lengths}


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

    # Sums over games, by the number of a compared set of rules and the name of a measure.
    sums: Counter[tuple[int, str]] = field(default_factory=Counter)
    squares: Counter[tuple[int, str]] = field(default_factory=Counter)
    gap_squares: Counter[tuple[int, str]] = field(default_factory=Counter)
    """Of the differences from the first set of rules."""

    def add_games(self, games: Games) -> None:
        for _, rounds in games.rounds:
            self.plays += int(rounds["plays"].sum())
            self.draws += int(rounds["draws"].sum())
            self.stalemates += int(np.count_nonzero(rounds["rebuilds"] == STALEMATE_REBUILDS))
            self.lengths.add(rounds["plays"] + rounds["draws"])
            self.largest_hands.add(rounds["largest_hand"])
            self.races.add(rounds["races"])
            self.silent_plays.add(rounds["silent_plays"])
        self.match_lengths.add(games.lengths)

    def add_measures(self, variants: Sequence[Games]) -> None:
        """The same deals under each set of rules."""
        measured = [games.measures() for games in variants]
        for variant, measures in enumerate(measured):
            for name, values in measures.items():
                gaps = values - measured[0][name]
                self.sums[variant, name] += int(values.sum())
                self.squares[variant, name] += int(values @ values)
                self.gap_squares[variant, name] += int(gaps @ gaps)

    def add_deals(self, wins: Ints, games: Ints) -> None:
        """By bot and deal, the twelfths won; by deal, how many orders were played."""
        self.deals += len(games)
        self.games += int(games.sum())
        self.games_by_games += int(games @ games)
        self.wins.update(dict(enumerate(wins.sum(axis=1).tolist())))
        self.wins_by_wins.update(dict(enumerate(np.einsum("bd,bd->b", wins, wins).tolist())))
        self.wins_by_games.update(dict(enumerate(np.einsum("bd,d->b", wins, games).tolist())))

    def add_walkovers(self, wins: Sequence[int], games: int) -> None:
        """Games that were not played, in each of which the bots get these twelfths."""
        self.deals += games
        self.games += games
        self.games_by_games += games
        for bot, won in enumerate(wins):
            self.wins[bot] += won * games
            self.wins_by_wins[bot] += won * won * games
            self.wins_by_games[bot] += won * games

    def merge(self, other: "Tally") -> None:
        for name in (each.name for each in fields(self)):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    @property
    def rounds(self) -> int:
        return self.lengths.total()

    def win_rate(self, bot: int) -> float:
        return self.wins[bot] / (WHOLE_WIN * self.games)

    def interval(self, bot: int) -> tuple[float, float]:
        return pooled_interval([(self, bot)])

    def variance(self, bot: int, rate: float) -> float:
        """Of the number of games won. The games of a deal share its luck, so it is over deals.

        `rate` is for some imagined deals of independent games, which steady a few real ones.
        """
        own = self.win_rate(bot)
        squares = (
            self.wins_by_wins[bot] / WHOLE_WIN**2
            - 2 * own * self.wins_by_games[bot] / WHOLE_WIN
            + own**2 * self.games_by_games
        )
        squares += _IMAGINED_DEALS * rate * (1 - rate) * self.games / self.deals
        return squares * self.deals / (self.deals - 1 + _IMAGINED_DEALS)

    def mean(self, variant: int, name: str) -> Estimate:
        """Of a measure, for a game under one of the compared sets of rules."""
        key = variant, name
        value, low, high = self._estimate(name, self.sums[key], self.squares[key])
        return Estimate(value, max(0.0, low), min(1.0, high) if name.startswith("wins") else high)

    def difference(self, variant: int, name: str) -> Estimate:
        """From the first set of rules, deal by deal, so that the luck they share cancels."""
        gap = self.sums[variant, name] - self.sums[0, name]
        return self._estimate(name, gap, self.gap_squares[variant, name])

    def _estimate(self, name: str, total: int, squares: int) -> Estimate:
        unit, games = WHOLE_WIN if name.startswith("wins") else 1, self.games
        # One imagined odd game, so that what has not happened yet does not look impossible.
        variance = (squares - total**2 / games + unit**2) / max(1, games - 1)
        # Student's t, near enough.
        margin = (_Z + 2.4 / games + 10 / games**2) * math.sqrt(variance / games)
        return Estimate(*((total / games + side * margin) / unit for side in (0, -1, 1)))


def pooled_interval(parts: Sequence[tuple[Tally, int]]) -> tuple[float, float]:
    """For a bot's wins in all these tallies, each with the bot's place in it.

    It is Wilson's 95% interval, for as many independent games as the deals are worth.
    """
    games = sum(tally.games for tally, _ in parts)
    rate = sum(tally.wins[bot] for tally, bot in parts) / (WHOLE_WIN * games)
    worth = float(sum(tally.deals for tally, _ in parts))
    if 0 < rate < 1:
        worth = (
            rate * (1 - rate) * games**2 / sum(tally.variance(bot, rate) for tally, bot in parts)
        )
    pull = _Z**2 / worth
    centre = (rate + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))
