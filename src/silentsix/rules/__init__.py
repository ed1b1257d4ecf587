"""The rules, as immutable values. Standard library only: no I/O, clock or randomness."""

from silentsix.rules.cards import COLORS, DECK, Card, Cards, Color, Fit
from silentsix.rules.errors import (
    IllegalMoveError,
    NotationError,
    Reason,
    RecordError,
    SetupError,
    ShuffleError,
    SilentSixError,
)
from silentsix.rules.events import Event
from silentsix.rules.game import GameState
from silentsix.rules.house import Rules
from silentsix.rules.moves import Draw, Last, Move, Pass, Play, Talk, parse_move
from silentsix.rules.round import Phase, Round
from silentsix.rules.transitions import Shuffle
from silentsix.rules.view import View

__all__ = [
    "COLORS",
    "DECK",
    "Card",
    "Cards",
    "Color",
    "Draw",
    "Event",
    "Fit",
    "GameState",
    "IllegalMoveError",
    "Last",
    "Move",
    "NotationError",
    "Pass",
    "Phase",
    "Play",
    "Reason",
    "RecordError",
    "Round",
    "Rules",
    "SetupError",
    "Shuffle",
    "ShuffleError",
    "SilentSixError",
    "Talk",
    "View",
    "parse_move",
]
