"""What a host is handed: a clock, storage, and somewhere to do slow work."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, Protocol

from msgspec import UNSET, Struct, UnsetType

from silentsix.limits import Limits
from silentsix.table import Dealer, Effects, Table
from silentsix.table.setup import Device, Setup
from silentsix.table.state import State

LISTED_GAMES = 30

Job = Callable[[], Any]
Runner = Callable[[Job, Callable[[Job], None]], None]
"""Takes a job and a callback. Later, on the host's own thread, the callback gets a function that
returns the job's result or raises its error. Jobs can be pickled."""

Save = Callable[[State, Effects], None]
"""Keeps all of the effects or none. Raises `RefusalError` if they could not be kept."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """Seconds that only go forward. An asyncio loop is such a clock."""

    def time(self) -> float: ...
    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer: ...
    def call_soon(self, callback: Callable[[], object], /) -> Timer: ...


class Player(Struct):
    animal: str
    name: str


class Summary(Struct):
    players: list[Player]
    target: int | None
    winners: tuple[int, ...] = ()
    # Of an unfinished game, unless it was last played in an early release.
    round: int | UnsetType = UNSET
    hand_sizes: tuple[int, ...] | UnsetType = UNSET
    scores: tuple[int, ...] | UnsetType = UNSET


def summarize(setup: Setup, winners: tuple[int, ...] = ()) -> Summary:
    return Summary([Player(s.animal, s.name) for s in setup.seats], setup.settings.target, winners)


class ListedGame(Struct):
    code: str
    number: int
    time: float
    summary: Summary


class Storage(Protocol):
    def transaction(self) -> AbstractContextManager[None]:
        """Keeps all that is written inside, or none of it and raises `RefusalError`."""

    def write(self, state: State, effects: Effects) -> None: ...
    def load(self, code: str, dealer: Dealer, limits: Limits) -> Table: ...
    def has(self, code: str) -> bool: ...
    def count(self) -> int: ...
    def is_member(self, device: Device, code: str) -> bool: ...
    def knows(self, device: Device) -> bool: ...
    def latest_tables(self) -> list[ListedGame]: ...
    def record(self, code: str, number: int) -> str | None: ...
    def unfinished_games(self, device: Device) -> list[ListedGame]: ...
    def finished_games(self, device: Device) -> list[ListedGame]: ...
    def touch(self, codes: Iterable[str]) -> None: ...
    def clear_older_than(self, seconds: float, most: int) -> int: ...
