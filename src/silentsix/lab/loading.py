"""Finds a bot by name: one of ours, or a user's `package.module:name`."""

import functools
import importlib
import sys
from pathlib import Path
from typing import Any, cast

from silentsix.bots import BOT_NAMES, Bot, make_bot
from silentsix.lab.experiment import UnknownBotError
from silentsix.rules.errors import quote


def load_bot(name: str) -> Bot:
    """A user's name may stand for a bot, or for a class or function that makes one."""
    if name in BOT_NAMES:
        return make_bot(name)
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        choices = ", ".join(BOT_NAMES)
        raise UnknownBotError(
            f"there is no bot {quote(name)}: use {choices}, or package.module:name"
        )
    # `python -m` looks in the working folder, but an installed command does not.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found: Any = functools.reduce(
            getattr, attribute.split("."), importlib.import_module(module)
        )
        if isinstance(found, type) or (callable(found) and not hasattr(found, "choose")):
            found = found()
    except (Exception, SystemExit) as error:
        raise UnknownBotError(
            f"the bot {name} cannot be loaded: {type(error).__name__}: {error}"
        ) from error
    if not callable(getattr(found, "choose", None)):
        raise UnknownBotError(f"{name} is not a bot: it has no method choose(view, rng)")
    return cast(Bot, found)
