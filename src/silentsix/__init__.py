"""Silent Six, a card game of the Crazy Eights family in which talk matters.

>>> import silentsix
>>> game = silentsix.Game(players=2, seed=1)
>>> game.play_out(["clever", "random"])
>>> game.is_over
True

The names in `__all__` are public. So is `silentsix.envs`; every other module is internal.
"""

from silentsix import events
from silentsix.bots import Bot, make_bot
from silentsix.game import Game
from silentsix.rules import (
    DECK,
    Card,
    Color,
    Draw,
    IllegalMoveError,
    Last,
    Move,
    NotationError,
    Pass,
    Phase,
    Play,
    RecordError,
    Rules,
    SetupError,
    SilentSixError,
    Talk,
    View,
)

__version__ = "0.1.0"

__all__ = [
    "DECK",
    "Bot",
    "Card",
    "Color",
    "Draw",
    "Game",
    "IllegalMoveError",
    "Last",
    "Move",
    "NotationError",
    "Pass",
    "Phase",
    "Play",
    "RecordError",
    "Rules",
    "SetupError",
    "SilentSixError",
    "Talk",
    "View",
    "events",
    "make_bot",
]
