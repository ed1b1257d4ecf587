"""Plays a line at a time, for pipes and plain terminals. Its clock skips every pause."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from silentsix.host.bot_runner import BotRunner
from silentsix.host.interfaces import Job
from silentsix.rules import Phase
from silentsix.table.table import DrawLots
from silentsix.terminal.board import board
from silentsix.terminal.client import WARMING_UP, Client
from silentsix.terminal.typed_commands import QuitError, obey

SECONDS_A_LINE = 10.0
"""Long enough that the table never takes two lines for one slip."""


class _Timer(NamedTuple):
    when: float
    callback: Callable[[], object]
    among: list["_Timer"]

    def cancel(self) -> None:
        self.among[:] = [timer for timer in self.among if timer is not self]


class ManualClock:
    """A host's `Clock` that moves only when it is told to, and a `Runner` that needs no thread."""

    def __init__(self) -> None:
        self.now = 0.0
        self._timers: list[_Timer] = []

    def time(self) -> float:
        return self.now

    def call_at(self, when: float, callback: Callable[[], object]) -> _Timer:
        self._timers.append(timer := _Timer(when, callback, self._timers))
        return timer

    def call_soon(self, callback: Callable[[], object]) -> _Timer:
        return self.call_at(self.now, callback)

    def run(self, job: Job, then: Callable[[Job], None]) -> None:
        self.call_soon(lambda: then(job))

    def fire(self, until: float = float("inf")) -> bool:
        """Skip to the next timer and fire it. Returns whether there was one by then."""
        timer = min(self._timers, key=lambda timer: timer.when, default=None)
        if timer is None or timer.when > until:
            return False
        self.now = max(self.now, timer.when)
        timer.cancel()
        timer.callback()
        return True


def play_piped(
    client: Client,
    clock: ManualClock,
    bots: BotRunner,
    lines: Iterator[str],
    width: int,
    *,
    echo: bool,
) -> None:
    """Returns when the game is over. Raises `QuitError` if the lines end before that."""
    drawn_for = None
    client.join()
    while not client.game.is_over:
        if bots.is_loading:
            client.show(client.paint.words(WARMING_UP, "dim"))
            while bots.is_loading:
                clock.fire()
        elif client.game.round.phase is Phase.RACE:
            draw_lots(client)
        elif clock.fire():
            pass
        elif client.game.round.phase is Phase.OVER:
            obey(client, "")
        else:
            client.uncover()
            _ask(client, width, with_board=client.game is not drawn_for)
            drawn_for = client.game
            if (line := next(lines, None)) is None:
                raise QuitError
            if echo:
                client.show(client.paint.words(f"> {line.strip()[:200]}"))
            clock.now += SECONDS_A_LINE
            obey(client, line)


def draw_lots(client: Client) -> None:
    client.show(client.paint.words("With no keyboard to time, the race is drawn by lot."))
    client.room.act(DrawLots())


def _ask(client: Client, width: int, *, with_board: bool) -> None:
    if with_board:
        client.show(client.paint.words(""))
        for line in board(client, width):
            client.show(line)
    if reply := client.note or client.hint:
        client.show(reply)
