import os

import pytest

from silentsix.rules import GameState, Rules, parse_move, record
from tests.stacking import stacked_deck

_STEERING = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "LC_", "PYTHONIOENCODING", "PYTHONUTF8")


@pytest.fixture
def environment(tmp_path):
    """A UTF-8 terminal, and a home of its own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_STEERING)}
    home = str(tmp_path / "home")
    folders = ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    return (
        kept
        | dict.fromkeys(folders, home)
        | {"TERM": "xterm", "LANG": "en_GB.UTF-8", "PYTHONIOENCODING": "utf-8"}
    )


@pytest.fixture
def stack(tmp_path):
    """Writes `start.json`, a game with these hands, and returns the arguments that resume it."""

    def write(hands, starter, pile="", moves=(), names=("North", "East", "South"), **rules):
        game = GameState.start(
            names[: len(hands)], stacked_deck(hands, starter, pile), Rules(**rules)
        )
        for move in moves:
            game, _ = game.apply(parse_move(move), list)
        (tmp_path / "start.json").write_text(record.dumps(game), encoding="utf-8")
        return ["--resume", "start.json", "--seed", "1"]

    return write
