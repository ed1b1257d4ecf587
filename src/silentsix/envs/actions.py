"""Moves as the numbers 0 to 61. Trained agents depend on the numbering, so it never changes."""

import operator
from itertools import chain
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from silentsix.rules import Draw, Move, NotationError, Pass, Play, View
from silentsix.rules.errors import quote
from silentsix.rules.round import PLAYS

Mask = NDArray[np.int8]

_INT8 = np.dtype(np.int8)


_MOVES: dict[int, tuple[Move, ...]] = {
    seat: (*chain(*plays.values()), Draw(seat), Pass(seat)) for seat, plays in enumerate(PLAYS)
}
_NUMBERS = {move: action for moves in _MOVES.values() for action, move in enumerate(moves)}
# Comparing two moves takes longer than comparing their cards and colours.
_PLAYS = {(m.card, m.color): action for m, action in _NUMBERS.items() if isinstance(m, Play)}
_DRAW, _PASS = _NUMBERS[Draw(0)], _NUMBERS[Pass(0)]

ACTIONS = tuple(str(move).removeprefix("0 ") for move in _MOVES[0])
"""What each action does: `play R1 red`, ..., `play B12`, `draw`, `pass`."""


def move_of(action: SupportsIndex | None, seat: int) -> Move:
    """What `action` means for `seat`. Whether it is legal is another matter."""
    try:
        number = -1 if action is None else operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(ACTIONS):
        raise NotationError(
            f"{quote(action)} is not an action: use a whole number from 0 to {len(ACTIONS) - 1}"
        )
    if seat not in _MOVES:
        raise NotationError(f"there is no seat {quote(seat)}: the seats are 0 to {len(_MOVES) - 1}")
    return _MOVES[seat][number]


def action_of(move: Move) -> int:
    try:
        return _NUMBERS[move]
    except KeyError:
        raise NotationError(f"no action stands for the move {quote(str(move))}") from None


def action_mask(view: View) -> Mask:
    """1 for each legal action. All 0 when it is not this seat's turn."""
    mask = bytearray(len(ACTIONS))
    for move in view.legal_moves:
        if type(move) is Play:
            mask[_PLAYS[move.card, move.color]] = 1
        else:
            mask[_DRAW if type(move) is Draw else _PASS] = 1
    return np.frombuffer(mask, _INT8)
