"""What to play, how it is cut into chunks, and what can stop it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from silentsix.rules import Rules
from silentsix.rules.round import PLAYERS


class LabError(Exception):
    """An experiment that cannot start or go on."""


class UnknownBotError(LabError):
    """A name that leads to no bot."""


class BotError(LabError):
    """A bot raised, or made a move that it may not."""

    def __init__(self, message: str, record: str) -> None:
        super().__init__(message, record)
        self.record = record
        """The game up to the bot's turn."""

    def __str__(self) -> str:
        return str(self.args[0])


T = TypeVar("T")

COMPILED_BOTS = frozenset({"gentle", "random", "clever"})
MAX_GAMES = 10**15

# Long enough that handing one out costs little, short enough that progress shows.
_COMPILED_CHUNK = 1 << 18
_PYTHON_CHUNK = 12
_ROUNDS_A_MATCH = 8


@dataclass(frozen=True)
class Experiment:
    bots: tuple[str, ...]
    """Built-in names, or `package.module:name`."""
    games: int
    """Single rounds, or matches if the rules have a target."""
    seed: int
    rules: Rules = field(default_factory=Rules)
    rotate: bool = False
    """Play each deal once in every rotation of the seats."""

    def __post_init__(self) -> None:
        if len(self.bots) not in PLAYERS:
            raise LabError(f"a game needs 2 to 4 players, not {len(self.bots)}")
        if not 1 <= self.games <= MAX_GAMES:
            raise LabError(f"the number of rounds must be from 1 to 10^15, not {self.games}")

    @property
    def is_compiled(self) -> bool:
        """Whether whole rounds run in the kernel. Otherwise they run on `rules`."""
        return COMPILED_BOTS.issuperset(self.bots)

    @property
    def unit(self) -> str:
        return f"matches to {self.rules.target}" if self.rules.target else "rounds"

    @property
    def rotations(self) -> int:
        return len(self.bots) if self.rotate else 1

    def chunks(self) -> Iterator[range]:
        """Runs of deal numbers. A deal's number and the seed decide all that happens in it."""
        games = _COMPILED_CHUNK if self.is_compiled else _PYTHON_CHUNK
        size = max(1, games // self.rotations // (_ROUNDS_A_MATCH if self.rules.target else 1))
        deals = -(-self.games // self.rotations)
        return (range(start, min(start + size, deals)) for start in range(0, deals, size))

    def dealt_in(self, deals: range, rotation: int) -> range:
        """Those of `deals` that a rotation plays: the last may run out of games before its turn."""
        return range(deals.start, min(deals.stop, -(-(self.games - rotation) // self.rotations)))


def seated(bots: list[T], rotation: int) -> list[T]:
    """Each rotation moves every bot one seat clockwise."""
    return bots[-rotation:] + bots[:-rotation]
