"""Computer players. A bot sees its seat's `View` and nothing else."""

from silentsix.bots.base import Bot
from silentsix.bots.clever import CleverBot
from silentsix.bots.expert import ExpertBot
from silentsix.bots.gentle import GentleBot
from silentsix.bots.random import RandomBot
from silentsix.rules import SetupError
from silentsix.rules.errors import quote

__all__ = ["BOT_NAMES", "EXPERT", "UNDERSTUDY", "Bot", "make_bot"]

_BOTS: dict[str, type[Bot]] = {
    "gentle": GentleBot,
    "random": RandomBot,
    "clever": CleverBot,
    "expert": ExpertBot,
}

BOT_NAMES = tuple(_BOTS)
"""Weakest first."""

EXPERT = "expert"
UNDERSTUDY = "clever"
"""Plays for the expert when that cannot."""


def make_bot(name: str) -> Bot:
    if name not in _BOTS:
        raise SetupError(f"there is no bot {quote(name)}: use {', '.join(BOT_NAMES)}")
    return _BOTS[name]()
