"""Vectors that read like numbers: one lane for each of `WIDTH` rounds played side by side.

This file is the vocabulary, and `lowering` gives each word its machine code. Lanes cannot branch
apart, so `where` takes the place of `if`. A comparison gives flags, -1 for true and 0 for false,
which `&`, `|` and `~` combine.

A lane has only 16 bits, so that one instruction serves many rounds. A 48-bit mask of cards
therefore takes four vectors, one for each suit.
"""

from __future__ import annotations

from typing import Any, NoReturn, Protocol, overload

import numpy as np
from numpy.typing import NDArray

WIDTH = 16
LANE_BITS = 16

Words = NDArray[np.int16]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Weights = NDArray[np.float32]


class Lanes(Protocol):
    """16-bit integers, or floats once `/` or a float has touched them."""

    def __add__(self, other: Operand) -> Lanes: ...
    def __sub__(self, other: Operand) -> Lanes: ...
    def __rsub__(self, other: Operand) -> Lanes: ...
    def __mul__(self, other: Operand) -> Lanes: ...
    def __rmul__(self, other: Operand) -> Lanes: ...
    def __truediv__(self, other: Operand) -> Lanes: ...
    def __rtruediv__(self, other: Operand) -> Lanes: ...
    def __and__(self, other: Operand) -> Lanes: ...
    def __or__(self, other: Operand) -> Lanes: ...
    def __xor__(self, other: Operand) -> Lanes: ...
    def __invert__(self) -> Lanes: ...
    def __lt__(self, other: Operand) -> Lanes: ...
    def __gt__(self, other: Operand) -> Lanes: ...
    def __ge__(self, other: Operand) -> Lanes: ...
    def __eq__(self, other: Operand) -> Lanes: ...  # type: ignore[override]
    def __ne__(self, other: Operand) -> Lanes: ...  # type: ignore[override]


class Sets(Protocol):
    """A set of cards in each lane.

    Beside it, an `int` is a 48-bit mask, and `Lanes` (flags, or a mask of ranks) act on each suit.
    """

    def __and__(self, other: Sets | Lanes | int) -> Sets: ...
    def __or__(self, other: Sets | Lanes | int) -> Sets: ...
    def __xor__(self, other: Sets) -> Sets: ...
    def __invert__(self) -> Sets: ...


Operand = Lanes | float
Four = tuple[Lanes, Lanes, Lanes, Lanes]


def only_compiled() -> NoReturn:
    raise NotImplementedError("lanes exist only in compiled code")


def every(value: float) -> Lanes:
    """The same number in each lane."""
    only_compiled()


def every_set(mask: int) -> Sets:
    only_compiled()


def by_suit(cards: Sets) -> Four:
    """Each suit's mask of ranks."""
    only_compiled()


def from_suits(suits: Four) -> Sets:
    only_compiled()


@overload
def where(condition: Lanes | Sets, then: Operand, otherwise: Operand) -> Lanes: ...
@overload
def where(condition: Lanes | Sets, then: Sets | int, otherwise: Sets | int) -> Sets: ...
def where(condition: object, then: object, otherwise: object) -> Lanes | Sets:
    """`then` in the lanes where `condition` is not zero, or not empty."""
    only_compiled()


def count(mask: Lanes | Sets) -> Lanes:
    """How many bits are set."""
    only_compiled()


def high_product(left: Lanes, right: Lanes | int) -> Lanes:
    """The upper 16 bits of the unsigned product, whose lower 16 are `left * right`."""
    only_compiled()


def lanes_with(condition: Lanes | Sets) -> int:
    """One bit for each lane where `condition` is not zero, or not empty."""
    only_compiled()


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit of an ordinary integer."""
    only_compiled()


def dot(values: tuple[Lanes, ...], weights: Weights) -> Lanes:
    """The sum of each value times its weight."""
    only_compiled()


def load(rows: Words | Floats, row: int) -> Lanes:
    """A row of an array that is `WIDTH` wide. Doubles stay doubles."""
    only_compiled()


def load_sets(rows: Words, row: int) -> Sets:
    """From an array shaped (rows, suits, `WIDTH`)."""
    only_compiled()


def store(rows: NDArray[Any], row: int, value: Lanes | Sets) -> None:
    only_compiled()
