"""Silent Six, a card game of the Crazy Eights family in which talk matters.

>>> import silentsix
>>> game = silentsix.Game(players=2, seed=1)
>>> game.play_out(["clever", "random"])
>>> game.is_over
True

The names in `__all__` are public, as is what docs/environments.md says of `silentsix.envs`. Every
other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from silentsix import drawing, events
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

if TYPE_CHECKING:
    from silentsix.bots import Bot, make_bot
    from silentsix.game import Game
    from silentsix.lab.results import Results
    from silentsix.lab.run import arena, simulate
else:
    # Every command and worker process imports this package, and few of them need these.
    _ON_FIRST_USE = {
        "Bot": "bots",
        "make_bot": "bots",
        "Game": "game",
        "Results": "lab.results",
        "arena": "lab.run",
        "simulate": "lab.run",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


# Jupyter looks for this method. It is added here, since the rules know nothing of drawing.
View._repr_html_ = drawing.view_as_html  # type: ignore[attr-defined]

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
    "Results",
    "Rules",
    "SetupError",
    "SilentSixError",
    "Talk",
    "View",
    "arena",
    "events",
    "make_bot",
    "simulate",
]
