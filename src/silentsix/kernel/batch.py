"""The kernel as Python sees it: many rounds, with a NumPy array for each field."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from silentsix.kernel.block import LAYOUT, STYLE_BITS, WORDS, House
from silentsix.kernel.chance import STRIDE
from silentsix.kernel.dealing import deal
from silentsix.kernel.lanes import WIDTH, Floats, Ints
from silentsix.kernel.playout import TABLE_BLOCKS, Scratch, play_out
from silentsix.kernel.policy import policies_of
from silentsix.rules import DECK, Rules

NO_POLICIES = policies_of()
_CACHE_LINE = 64
_PIECE = 12
_BITS = np.arange(1 << _PIECE)[:, None] >> np.arange(_PIECE) & 1
_POINTS_BY_PIECE = [
    _BITS @ [card.points for card in DECK[start : start + _PIECE]]
    for start in range(0, len(DECK), _PIECE)
]


def styles_of(styles: Iterable[int]) -> int:
    """The `styles` field, from each seat's style."""
    return sum(style << seat * STYLE_BITS for seat, style in enumerate(styles))


def _blank_blocks(count: int) -> Ints:
    """Aligned, because a vector that straddles two cache lines takes twice as long to move."""
    length = count * WORDS * WIDTH
    memory = np.zeros(length + _CACHE_LINE, np.int64)
    start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[start : start + length].reshape(count, WORDS, WIDTH)


class Batch:
    """`batch["pile"]` is a copy of a field of `Block`, by round; `batch["hands"]` by seat first."""

    def __init__(self, size: int, players: int, rules: Rules) -> None:
        self.size, self.players, self.rules = size, players, rules
        self.house = House.of(players, rules)
        self.blocks = _blank_blocks(-(-size // WIDTH))

    def _words(self, name: str) -> Ints:
        words = LAYOUT[name][: self.players]
        return self.blocks[:, words.start : words.stop].transpose(1, 0, 2)

    def __getitem__(self, name: str) -> Ints:
        words = self._words(name)
        values = words.copy().reshape(len(words), -1)[:, : self.size]
        return values if len(words) > 1 else values[0]

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        words = self._words(name)
        if np.ndim(values) == 0:
            words[:] = values
            return
        padded = np.zeros((len(words), len(self.blocks) * WIDTH), np.int64)
        padded[:, : self.size] = values
        words[:] = padded.reshape(words.shape)

    def deal(self, numbers: Ints, pile_key: int, choice_key: int, first: int = 0) -> None:
        """Deal a blank batch. A round depends only on its number and the keys."""
        self["pile_stream"] = numbers * STRIDE + pile_key
        self["choice_stream"] = numbers * STRIDE + choice_key
        self["turn"] = first
        deal(self.blocks, self.house)

    def play_out(self, policies: Floats = NO_POLICIES) -> None:
        self._play(policies, once=False)

    def step(self, policies: Floats = NO_POLICIES) -> None:
        """One move in each round that is not over."""
        self._play(policies, once=True)

    def _play(self, policies: Floats, *, once: bool) -> None:
        table, moves = _blank_blocks(TABLE_BLOCKS), _blank_blocks(TABLE_BLOCKS)
        scratch = Scratch(table, moves, np.empty(TABLE_BLOCKS * WIDTH, np.int64))
        play_out(self.blocks, self.size, self.house, policies, scratch, once)

    def repeated(self, times: int) -> "Batch":
        """These rounds again and again. There must be a whole number of blocks."""
        longer = Batch(self.size * times, self.players, self.rules)
        longer.blocks.reshape(times, *self.blocks.shape)[:] = self.blocks
        return longer

    def shares(self) -> Floats:
        """By seat and round, the seat's share of the win."""
        sizes = np.bitwise_count(self["hands"])
        has_fewest = sizes == sizes.min(axis=0)
        return np.asarray(has_fewest / has_fewest.sum(axis=0))

    def points(self) -> Ints:
        """By seat and round, what the hand scores."""
        hands = self["hands"]
        points = np.zeros_like(hands)
        for piece, table in enumerate(_POINTS_BY_PIECE):
            points += table[hands >> piece * _PIECE & (1 << _PIECE) - 1]
        return points
