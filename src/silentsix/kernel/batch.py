"""The kernel as Python sees it: many rounds, with a NumPy array for each field."""

import numpy as np
from numpy.typing import ArrayLike

from silentsix.kernel.block import LAYOUT, Block, Config, Field, Pending, words_of
from silentsix.kernel.compiling import compiled
from silentsix.kernel.lanes import WIDTH, Floats, Ints, Weights, Words
from silentsix.kernel.masks import SUIT_SIZE
from silentsix.kernel.playout import TABLE_BLOCKS, Scratch, deal, play_out
from silentsix.kernel.policy import policies_of
from silentsix.rules import DECK, Rules

NO_POLICIES = policies_of()
_CACHE_LINE = 64
_RANKS = np.arange(1 << SUIT_SIZE)[:, None] >> np.arange(SUIT_SIZE) & 1
_POINTS_BY_RANKS = _RANKS @ [card.points for card in DECK[:SUIT_SIZE]]


def blank(record: type, count: int) -> Words:
    return _zeros(count, words_of(record))


def _zeros(count: int, words: int) -> Words:
    """Aligned, because a vector that straddles two cache lines takes twice as long to move."""
    length = count * words * WIDTH
    memory = np.zeros(length + _CACHE_LINE, np.int16)
    start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[start : start + length].reshape(count, words, WIDTH)


def aligned(blocks: Words) -> Words:
    """A copy that the kernel can use. NumPy's own copies may lie anywhere."""
    copy = _zeros(len(blocks), blocks.shape[1])
    copy[:] = blocks
    return copy


@compiled
def pack(values: Ints, blocks: Words, field: Field) -> None:
    """Moves values, shaped (seats, blocks, `WIDTH`), into a field. One block stands for all.

    NumPy is slow at such short strides.
    """
    mask = (1 << field.bits) - 1
    for block in range(len(blocks)):
        source = min(block, values.shape[1] - 1)
        for seat in range(len(values)):
            for part in range(field.parts):
                word, shift = field.start + seat * field.parts + part, part * field.bits
                for lane in range(WIDTH):
                    blocks[block, word, lane] = values[seat, source, lane] >> shift & mask


@compiled
def unpack(values: Ints, blocks: Words, field: Field) -> None:
    """The reverse, into `values` that begin as 0. Not for a `Stream`, whose words have signs."""
    for block in range(len(blocks)):
        for seat in range(len(values)):
            for part in range(field.parts):
                word, shift = field.start + seat * field.parts + part, part * field.bits
                for lane in range(WIDTH):
                    values[seat, block, lane] |= blocks[block, word, lane] << shift


def values_of(blocks: Words, field: Field) -> Ints:
    """By seat and round."""
    values = np.zeros((field.seats, len(blocks), WIDTH), np.int64)
    unpack(values, blocks, field)
    return values.reshape(field.seats, -1)


class Batch:
    """`batch["pile"]` is a copy of a field of `Block`, by round; `batch["hands"]` by seat first."""

    def __init__(self, size: int, players: int, rules: Rules) -> None:
        self.size, self.players, self.rules = size, players, rules
        self.config = Config.of(players, rules)
        self.blocks = blank(Block, -(-size // WIDTH))

    def _field(self, name: str) -> Field:
        field = LAYOUT[name]
        return field if field.seats == 1 else field._replace(seats=self.players)

    def __getitem__(self, name: str) -> Ints:
        values = values_of(self.blocks, self._field(name))[:, : self.size]
        return values if len(values) > 1 else values[0]

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        field, is_same_for_all = self._field(name), np.shape(values)[-1:] in ((), (1,))
        blocks = 1 if is_same_for_all else len(self.blocks)
        padded = np.zeros((field.seats, blocks, WIDTH), np.int64)
        padded.reshape(field.seats, -1)[:, : self.size] = values
        pack(padded, self.blocks, field)

    def deal(self, numbers: Ints, pile_key: int, choice_key: int, first: int = 0) -> None:
        """Deal a blank batch. A round depends only on its number and the keys."""
        self["pile_stream"] = numbers + pile_key
        self["choice_stream"] = numbers + choice_key
        self["turn"] = first
        deal(self.blocks, self.config)

    def play_out(self, policies: Weights = NO_POLICIES) -> None:
        """Afterwards only the hands, their sizes and the counters are up to date."""
        self._play(policies, once=False)

    def step(self, policies: Weights = NO_POLICIES) -> None:
        """One move in each round that is not over."""
        self._play(policies, once=True)

    def _play(self, policies: Weights, *, once: bool) -> None:
        table, moves = blank(Block, TABLE_BLOCKS), blank(Pending, TABLE_BLOCKS)
        scratch = Scratch(table, moves, np.empty(TABLE_BLOCKS * WIDTH, np.int64))
        play_out(self.blocks, self.size, self.config, policies, scratch, once)

    def repeated(self, times: int) -> "Batch":
        """These rounds again and again. There must be a whole number of blocks."""
        longer = Batch(self.size * times, self.players, self.rules)
        longer.blocks.reshape(times, *self.blocks.shape)[:] = self.blocks
        return longer

    def shares(self) -> Floats:
        """By seat and round, the seat's share of the win."""
        sizes = self["sizes"]
        has_fewest = sizes == sizes.min(axis=0)
        return np.asarray(has_fewest / has_fewest.sum(axis=0))

    def points(self) -> Ints:
        """By seat and round, what the hand scores."""
        field = self._field("hands")
        points = _POINTS_BY_RANKS[self.blocks[:, field.start : field.stop]]
        by_seat = points.reshape(-1, field.seats, field.parts, WIDTH).sum(axis=2).transpose(1, 0, 2)
        return np.asarray(by_seat.reshape(field.seats, -1)[:, : self.size])
