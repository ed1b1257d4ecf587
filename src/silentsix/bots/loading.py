"""Finds a bot by name: one of ours, a user's file, or a user's `package.module:name`.

Loading runs the user's code, so a name must never come from a record, a table or a message.
"""

import contextlib
import functools
import importlib
import sys
import traceback
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, cast

from silentsix.bots import BOT_NAMES, Bot, make_bot
from silentsix.rules import COLORS, DECK, Card, NotationError, Play, SetupError, View
from silentsix.rules.errors import quote
from silentsix.rules.moves import parse_for

_WILDS = tuple(card for card in DECK if card.is_wild)


class NoBotError(SetupError):
    """A file that loads and holds no bot, such as a class's shared helpers."""


def as_bot(bot: Bot | str) -> Bot:
    if isinstance(bot, str):
        return load_bot(bot)
    if isinstance(bot, type) or not hasattr(bot, "choose"):
        raise SetupError(
            f"{quote(bot)} is not a bot: give a name, or an instance with choose(view, rng)"
        )
    return bot


def ask(bot: Bot, view: View, rng: Random) -> Any:  # noqa: ANN401
    """The bot's move, or its answer if that is none. A draw or a pass is made for it."""
    return as_move(bot.choose(view, rng), view) if view.playable else view.legal_moves[0]


def as_move(answer: Any, view: View) -> Any:  # noqa: ANN401
    """A bot may answer with a card, or text. A bare wild names the colour that it holds most of."""
    if isinstance(answer, Card | str):
        with contextlib.suppress(NotationError):
            answer = parse_for(view.seat, str(answer))
    if isinstance(answer, Play) and answer.color is None and answer.card in _WILDS:
        held = Counter(card.color for card in view.hand if not card.is_wild)
        return Play(answer.seat, answer.card, max(COLORS, key=held.__getitem__))
    return answer


def split_name(name: str) -> tuple[str, str]:
    """A user's file or module, and the name in it, which a file may leave out."""
    if name.lower().endswith(".py"):
        return name, ""
    source, _, attribute = name.rpartition(":")
    if not (source and attribute):
        choices = f"{', '.join(BOT_NAMES)}, FILE.py or package.module:name"
        raise SetupError(f"there is no bot {quote(name)}: use {choices}")
    return source, attribute


def load_bot(name: str) -> Bot:
    """A user's name may stand for a bot, or for a class or function that makes one."""
    if name in BOT_NAMES:
        return make_bot(name)
    source, attribute = split_name(name)
    path = Path.cwd() / source
    is_file = source.lower().endswith(".py")
    # Last, so that a `random.py` beside the bot does not hide Python's own.
    if (beside := str(path.parent)) not in sys.path:
        sys.path.append(beside)
    found: Any = None
    try:
        module = _run_file(path) if is_file else importlib.import_module(source)
        found = (
            functools.reduce(getattr, attribute.split("."), module)
            if attribute
            else _only_bot(module)
        )
        if isinstance(found, type) or (callable(found) and not hasattr(found, "choose")):
            found = found()
    except _FileError as error:
        raise SetupError(f"the bot {name} cannot be loaded: {error}") from None
    except (Exception, SystemExit) as error:
        cause = describe(error, vars(found).get("__init__") if isinstance(found, type) else found)
        raise SetupError(f"the bot {name} cannot be loaded: {cause}") from error
    if found is None and not attribute:
        lack = "it has no class with a method choose(view, rng), and no such function"
        raise NoBotError(f"the bot {name} cannot be loaded: {lack}")
    if not callable(getattr(found, "choose", None)):
        raise SetupError(f"{name} is not a bot: it has no method choose(view, rng)")
    return cast(Bot, found)


class _FileError(Exception):
    """A fault of the file as a whole, and of no line in it."""


def _run_file(path: Path) -> ModuleType:
    """Unlike an import, this takes any file name, reads it afresh and leaves no cache behind."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise _FileError(f"{error.strerror}".lower()) from None
    if b"\0" in source:
        raise _FileError("it must be saved as plain text, in UTF-8")
    module = ModuleType(f"silentsix_bot_{abs(hash(path))}")
    module.__file__ = str(path)
    # Dataclasses and pickle look a class's module up by its name.
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec"), vars(module))
    return module


def _only_bot(module: ModuleType) -> object:
    """The file's own class with `choose`, else its function `choose`, else any bot in it."""
    bots = {
        name: value
        for name, value in vars(module).items()
        if hasattr(value, "choose") and not isinstance(value, ModuleType) and value is not Bot
    }
    own = {
        value.__name__: value
        for value in bots.values()
        # A class that others build on is not the bot itself.
        if isinstance(value, type)
        and value.__module__ == module.__name__
        and not value.__subclasses__()
    }
    if not own and callable(getattr(module, "choose", None)):
        return module
    found = own or bots
    if len(found) > 1:
        raise _FileError(f"it holds more than one bot: {', '.join(found)}")
    return next(iter(found.values()), None)


def describe(error: BaseException, called: object) -> str:
    """An exception and its line. A call that never got into `called` is laid at its definition."""
    lines = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        text = "the file must be saved as UTF-8" if "'utf-8' codec" in error.msg else error.msg
        lines.append((error.filename, error.lineno))
    kind = type(error).__name__
    return f"{f'{kind}: {text[:300]}' if text else kind}{place(lines) or definition(called)}"


def place(lines: Iterable[tuple[str, int]]) -> str:
    """Such as " (ana.py, line 7)": of a stack, the last line in the first file that is a user's."""
    ours = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<")
    theirs = {file: line for file, line in lines if not file.startswith(ours)}
    return next((f" ({Path(file).name}, line {line})" for file, line in theirs.items()), "")


def definition(function: object) -> str:
    if code := getattr(function, "__code__", None):
        return f" ({code.co_name} in {Path(code.co_filename).name}, line {code.co_firstlineno})"
    return ""
