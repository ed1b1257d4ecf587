"""A host's `Storage` on rows of text. A host cannot wait, so what it will read is fetched first.

    table/CODE           a `StoredTable`     always in memory
    game/CODE/N/         a `ListedGame`      always in memory
    journal/CODE/000012  an `Entry`          fetched
    record/CODE/N/       a game record       fetched

A change to these rows is a new version of the database: see web/js/app/database.js.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import msgspec
from msgspec import Struct

from silentsix.browser.write_queue import Row, WriteQueue
from silentsix.host.interfaces import LISTED_GAMES, ListedGame, summarize
from silentsix.limits import Limits
from silentsix.rules import GameState, SilentSixError, record
from silentsix.rules.cards import format_cards
from silentsix.table import Dealer, Effects, RefusalError, Table
from silentsix.table.journal import Entry, Snapshot, standing
from silentsix.table.refusal import require
from silentsix.table.setup import Device
from silentsix.table.state import State

T = TypeVar("T")

HERE: Device = "here"
"""The page's own device. No token hashes to it, and it is the same wherever games are loaded."""

_IN_MEMORY = ("table/", "game/")


class StoredTable(Struct):
    snapshot: Snapshot
    deal: str
    """The game's first deck, by which it is known on any device."""
    unfinished: ListedGame | None


class Store:
    def __init__(self, queue: WriteQueue) -> None:
        self._queue = queue
        self._rows: dict[str, str] = {}
        self._fetched: dict[str, str] = {}
        self._written: list[Row] = []

    async def open(self) -> None:
        for prefix in _IN_MEMORY:
            self._rows |= await self._queue.read(prefix)

    async def fetch_journal(self, code: str) -> None:
        self._fetched = await self._queue.read(f"journal/{code}/")

    async def fetch_records(self, game: str = "") -> None:
        self._fetched = await self._queue.read(f"record/{game}")

    def has(self, code: str) -> bool:
        return f"table/{code}" in self._rows

    def count(self) -> int:
        return sum(key.startswith("table/") for key in self._rows)

    def is_member(self, device: Device, code: str) -> bool:
        return device == HERE or (
            self.has(code) and device in self.table(code).snapshot.setup.members
        )

    def knows(self, device: Device) -> bool:
        return device == HERE or any(self.is_member(device, code) for code in self.tables())

    def load(self, code: str, dealer: Dealer, limits: Limits) -> Table:
        require(self.has(code), "no_such_table")
        try:
            return Table.restore(code, self.table(code).snapshot, self.journal(), dealer, limits)
        except (msgspec.DecodeError, SilentSixError):
            raise RefusalError("damaged_table") from None

    def table(self, code: str) -> StoredTable:
        return msgspec.json.decode(self._rows[f"table/{code}"], type=StoredTable)

    def journal(self) -> list[Entry]:
        """The one that was last fetched."""
        if self._fetched and int(next(reversed(self._fetched))[-6:]) >= len(self._fetched):
            raise msgspec.DecodeError("the journal has a gap")
        return [msgspec.json.decode(text, type=Entry) for text in self._fetched.values()]

    def record(self, code: str, number: int) -> str | None:
        return self._fetched.get(f"record/{code}/{number}/")

    def tables(self) -> dict[str, StoredTable]:
        return self._decoded("table/", StoredTable)

    def games(self) -> list[ListedGame]:
        return list(self._decoded("game/", ListedGame).values())

    def latest_tables(self) -> list[ListedGame]:
        return self.unfinished_games(HERE)

    def unfinished_games(self, device: Device) -> list[ListedGame]:
        return _latest(
            table.unfinished
            for table in self.tables().values()
            if table.unfinished
            and (device == (setup := table.snapshot.setup).host or setup.seats_of(device))
        )

    def finished_games(self, device: Device) -> list[ListedGame]:
        return _latest(game for game in self.games() if self.is_member(device, game.code))

    def _decoded(self, prefix: str, kind: type[T]) -> dict[str, T]:
        found = {}
        for key, text in self._rows.items():
            if key.startswith(prefix):
                with suppress(msgspec.DecodeError):  # Damage costs only the row that it touched.
                    found[key.removeprefix(prefix)] = msgspec.json.decode(text, type=kind)
        return found

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._written = []
        yield
        self._rows |= {k: text for k, text in self._written if text and k.startswith(_IN_MEMORY)}
        self._queue.write(self._written)

    def write(self, state: State, effects: Effects, when: float | None = None) -> None:
        if not effects.needs_saving:
            return
        code, setup, game, when = state.code, state.setup, state.game, when or time.time()
        if effects.journal_emptied:
            self._written.append((f"journal/{code}/", None))
        for position, entry in enumerate(effects.entries, state.entries - len(effects.entries)):
            self._put(f"journal/{code}/{position:06}", entry)
        table = StoredTable(effects.snapshot or self.table(code).snapshot, "", None)
        if game and not setup.lesson:
            table.deal = first_deal(game)
            if not game.is_over:
                summary = summarize(setup)
                summary.round, summary.hand_sizes, summary.scores = standing(game)
                table.unfinished = ListedGame(code, setup.games, when, summary)
        self._put(f"table/{code}", table)
        if (finished := effects.finished) and not setup.lesson:
            summary = summarize(setup, finished.winners)
            self.write_game(ListedGame(code, setup.games, when, summary), finished)

    def write_game(self, listed: ListedGame, game: GameState) -> None:
        self._put(f"game/{listed.code}/{listed.number}/", listed)
        self._written.append((f"record/{listed.code}/{listed.number}/", record.dumps(game)))

    def _put(self, key: str, value: object) -> None:
        self._written.append((key, msgspec.json.encode(value).decode()))

    def touch(self, codes: Iterable[str]) -> None:
        """Nothing here grows old."""

    def clear_older_than(self, seconds: float, most: int) -> int:
        return 0


def first_deal(game: GameState) -> str:
    return format_cards(next(iter(game.earlier_rounds), game.round).deck)


def _latest(games: Iterable[ListedGame]) -> list[ListedGame]:
    return sorted(games, key=lambda game: -game.time)[:LISTED_GAMES]
