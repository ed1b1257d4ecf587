"""Silent Six, a card game of the Crazy Eights family in which talk matters.

>>> import silentsix
>>> game = silentsix.Game(players=2, seed=1)
>>> game.play_out(["clever", "random"])
>>> game.is_over
True

The names in `__all__` are public, as is what docs/environments.md says of `silentsix.envs`. Every
other module is internal.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from silentsix import events
    from silentsix.bots import Bot, make_bot
    from silentsix.game import Game
    from silentsix.lab.results import Results
    from silentsix.lab.run import arena, simulate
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
else:
    # Nothing loads until it is used: this runs before the command can take charge of Ctrl-C.
    _NOT_IN_RULES = {
        "Bot": "bots",
        "make_bot": "bots",
        "Game": "game",
        "Results": "lab.results",
        "arena": "lab.run",
        "simulate": "lab.run",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import_module("silentsix.drawing")  # It gives `View` its picture in a notebook.
        if name == "events":
            return import_module("silentsix.events")
        home = import_module(f"silentsix.{_NOT_IN_RULES.get(name, 'rules')}")
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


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
