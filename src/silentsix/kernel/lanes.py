"""Vectors that read like numbers: one lane for each of `WIDTH` rounds played side by side.

This file is the vocabulary, and `lowering` gives each word its machine code. Lanes cannot branch
apart, so `where` takes the place of `if`. A comparison gives flags, -1 for true and 0 for false,
which `&`, `|` and `~` combine.
"""

from __future__ import annotations

from typing import Any, NoReturn, Protocol

import numpy as np
from numpy.typing import NDArray

WIDTH = 16

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


class Lanes(Protocol):
    """64-bit integers, or floats once `/` or a float has touched them. `>>` shifts in zeros."""

    def __add__(self, other: Operand) -> Lanes: ...
    def __radd__(self, other: Operand) -> Lanes: ...
    def __sub__(self, other: Operand) -> Lanes: ...
    def __rsub__(self, other: Operand) -> Lanes: ...
    def __mul__(self, other: Operand) -> Lanes: ...
    def __rmul__(self, other: Operand) -> Lanes: ...
    def __truediv__(self, other: Operand) -> Lanes: ...
    def __rtruediv__(self, other: Operand) -> Lanes: ...
    def __and__(self, other: Operand) -> Lanes: ...
    def __rand__(self, other: Operand) -> Lanes: ...
    def __or__(self, other: Operand) -> Lanes: ...
    def __xor__(self, other: Operand) -> Lanes: ...
    def __lshift__(self, other: Operand) -> Lanes: ...
    def __rlshift__(self, other: Operand) -> Lanes: ...
    def __rshift__(self, other: Operand) -> Lanes: ...
    def __invert__(self) -> Lanes: ...
    def __lt__(self, other: Operand) -> Lanes: ...
    def __gt__(self, other: Operand) -> Lanes: ...
    def __ge__(self, other: Operand) -> Lanes: ...
    def __eq__(self, other: Operand) -> Lanes: ...  # type: ignore[override]
    def __ne__(self, other: Operand) -> Lanes: ...  # type: ignore[override]


Operand = Lanes | float
BySeat = tuple[Lanes, Lanes, Lanes, Lanes]


def only_compiled() -> NoReturn:
    raise NotImplementedError("lanes exist only in compiled code")


def every(value: float) -> Lanes:
    """The same value in each lane."""
    only_compiled()


def where(condition: Lanes, then: Operand, otherwise: Operand) -> Lanes:
    """`then` in the lanes where `condition` is not zero."""
    only_compiled()


def count(mask: Lanes) -> Lanes:
    """How many bits are set."""
    only_compiled()


def lanes_with(condition: Lanes) -> int:
    """One bit for each lane where `condition` is not zero."""
    only_compiled()


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit of an ordinary integer."""
    only_compiled()


def dot(values: tuple[Lanes, ...], weights: Floats) -> Lanes:
    """The sum of each value times its weight."""
    only_compiled()


def load(rows: NDArray[Any], row: int) -> Lanes:
    """A row of an array that is `WIDTH` wide."""
    only_compiled()


def store(rows: NDArray[Any], row: int, value: Lanes) -> None:
    only_compiled()
