"""A seat's `View` as a vector. Trained agents depend on the layout: a change is a new version."""

import functools
import struct
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from silentsix.rules import COLORS, DECK, Card, Color, View
from silentsix.rules.cards import NUMBERS, fitting
from silentsix.rules.events import Cause, Dealt, Drew, Played

Observation = NDArray[np.float32]

VERSION = 0

_SEATS = 4
_CARDS = len(DECK)
_MOST_POINTS = 2000


class _Field(NamedTuple):
    size: int
    low: float = 0
    high: float = 1


# Counts are in tens and points in hundreds, so that a network's inputs are of a like size.
_FIELDS = {
    "hand": _Field(_CARDS),
    "discards": _Field(_CARDS),
    "lacked": _Field((_SEATS - 1) * _CARDS),
    "top_number": _Field(len(NUMBERS)),
    "color": _Field(len(COLORS)),
    "turn": _Field(_SEATS),
    "seated": _Field(_SEATS),
    "hand_sizes": _Field(_SEATS, high=_CARDS / 10),
    "draw_pile_size": _Field(1, high=_CARDS / 10),
    "rebuilds": _Field(1, high=2),
    "has_drawn": _Field(1),
    "silent": _Field(1),
    "rules": _Field(3),
    "target": _Field(1, high=_MOST_POINTS / 100),
    "scores": _Field(_SEATS, -_MOST_POINTS / 100, _MOST_POINTS / 100),
}
_SIZES, _LOWS, _HIGHS = zip(*_FIELDS.values(), strict=True)

LOW: Observation = np.repeat(_LOWS, _SIZES).astype(np.float32)
HIGH: Observation = np.repeat(_HIGHS, _SIZES).astype(np.float32)
SIZE = len(LOW)
LAYOUT = MappingProxyType(
    {
        name: slice(end - size, end)
        for name, size, end in zip(_FIELDS, _SIZES, accumulate(_SIZES), strict=True)
    }
)
"""Where each field is, as in `observation[LAYOUT["hand"]]`."""

_DISCARDS = LAYOUT["discards"].start
_LACKED = LAYOUT["lacked"].start
_TOP_NUMBER = LAYOUT["top_number"].start
_COLOR = LAYOUT["color"].start
_TURN = LAYOUT["turn"].start
_SEATED = LAYOUT["seated"].start
_HAND_SIZES = LAYOUT["hand_sizes"].start
_PILE = LAYOUT["draw_pile_size"].start
_SCORES = LAYOUT["scores"].start
_PILE_TO_TARGET = struct.Struct(f"{_SCORES - _PILE}f")
_BYTE, _FLOAT = np.dtype(np.uint8), np.dtype(np.float32)
_ON_TURN = Cause.TURN


def observe(view: View) -> Observation:
    """Fields that go by seat begin with the viewer's and run clockwise."""
    # Bytes and `struct` do this in a fraction of the time that as many NumPy calls would take.
    vector = np.frombuffer(_flags(view), _BYTE).astype(_FLOAT)
    seat, rules = view.seat, view.rules
    players = len(view.hand_sizes)
    for other, size in enumerate(view.hand_sizes):
        vector[_HAND_SIZES + (other - seat) % players] = size / 10
    _PILE_TO_TARGET.pack_into(
        vector.data,
        _PILE * _FLOAT.itemsize,
        view.draw_pile_size / 10,
        view.rebuilds / 10,
        view.has_drawn,
        view.silent,
        rules.draw_one,
        rules.silence,
        rules.race,
        (rules.target or 0) / 100,
    )
    if rules.target:
        for other, score in enumerate(view.scores):
            vector[_SCORES + (other - seat) % players] = max(score, -_MOST_POINTS) / 100
    return vector


def _flags(view: View) -> bytearray:
    flags = bytearray(SIZE)
    seat, players = view.seat, len(view.hand_sizes)
    for card in view.hand:
        flags[card.index] = 1
    for card in view.discards:
        flags[_DISCARDS + card.index] = 1
    flags[_TOP_NUMBER + view.discards[-1].number - 1] = 1
    flags[_COLOR + COLORS.index(view.color)] = 1
    if view.turn is not None:
        flags[_TURN + (view.turn - seat) % players] = 1
    flags[_SEATED] = 1
    for place in range(1, players):
        flags[_SEATED + place] = 1
        end = _LACKED + place * _CARDS
        flags[end - _CARDS : end] = _lacked(view, (seat + place) % players)
    return flags


def _lacked(view: View, seat: int) -> bytes:
    """The cards that fitted when `seat` last drew on its turn, so that it held none of them."""
    events = reversed(view.history)
    for event in events:
        if type(event) is Drew and event.seat == seat and event.cause is _ON_TURN:
            break
    for event in events:
        if type(event) is Played:
            return _fitting(event.card, event.color)
        if type(event) is Dealt:
            return _fitting(event.starter, event.starter.color)
    return bytes(_CARDS)


@functools.cache
def _fitting(top: Card, color: Color) -> bytes:
    return bytes(card in fitting(top, color) for card in DECK)
