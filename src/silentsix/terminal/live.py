"""Plays at a real terminal. The board is redrawn below the story, so no hand is left behind."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from time import perf_counter

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.keys import Keys
from rich.console import Console
from rich.live import Live
from rich.text import Text

from silentsix.host.bot_runner import BotRunner
from silentsix.host.interfaces import Job
from silentsix.terminal.board import board, prompt
from silentsix.terminal.buzzers import Buzzers
from silentsix.terminal.client import WARMING_UP, Client
from silentsix.terminal.typed_commands import QuitError, obey

MAX_LINE = 200


def run_in_daemon(job: Job, then: Callable[[Job], None]) -> None:
    """A host's `Runner`. Leaving need not wait for it, as it would for the expert to compile."""
    loop, done = asyncio.get_running_loop(), Future[object]()

    def work() -> None:
        try:
            done.set_result(job())
        except Exception as error:
            done.set_exception(error)
        # The player may have left meanwhile, and closed the loop.
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(then, done.result)

    threading.Thread(target=work, daemon=True).start()


async def play_live(client: Client, bots: BotRunner, console: Console) -> None:
    """Returns when the game is over. Raises `QuitError` or `KeyboardInterrupt` before that."""
    keyboard = create_input()
    with keyboard.raw_mode(), Live(console=console, auto_refresh=False, transient=True) as screen:
        console.show_cursor()
        await _Screen(client, bots, keyboard, screen).run()


class _Screen:
    """Takes each key in turn, and redraws once there are no more."""

    def __init__(self, client: Client, bots: BotRunner, keyboard: Input, live: Live) -> None:
        self._client, self._bots, self._keyboard, self._live = client, bots, keyboard, live
        self._buzzers = Buzzers(client)
        self._line = ""
        self._keys: asyncio.Queue[tuple[str, float] | None] = asyncio.Queue()
        client.on_update = lambda: self._keys.put_nowait(None)

    async def run(self) -> None:
        with self._keyboard.attach(self._read_keys):
            self._client.join()
            while not self._client.game.is_over:
                if self._keys.empty():
                    self._live.update(Text("\n").join(self._lines()), refresh=True)
                    self._buzzers.drawn(perf_counter())
                deadline = self._buzzers.deadline()
                try:
                    async with asyncio.timeout(deadline and deadline - perf_counter()):
                        if press := await self._keys.get():
                            self._press(*press)
                except TimeoutError:
                    self._buzzers.wake(perf_counter())

    def _lines(self) -> Iterator[Text]:
        client = self._client
        yield from filter(None, [client.drawing])
        yield Text()
        if self._buzzers.race:
            yield from self._buzzers.lines()
            return
        yield from board(client, self._live.console.width)
        if self._bots.waiting:
            yield Text(WARMING_UP, "dim")
        yield from filter(None, [client.hint, client.note])
        yield Text.assemble(prompt(client), client.paint.words(self._line))

    def _read_keys(self) -> None:
        now = perf_counter()
        for press in self._keyboard.read_keys():
            self._keys.put_nowait((press.key, now))
        if self._keyboard.closed:
            self._keys.put_nowait((Keys.ControlD, now))

    def _press(self, key: str, now: float) -> None:
        line = self._line
        match key:
            case Keys.ControlC:
                raise KeyboardInterrupt
            case Keys.ControlD | Keys.ControlZ:  # The second is the end of input on Windows.
                raise QuitError
            case _ if self._buzzers.takes(key, now):
                pass
            case Keys.ControlM | Keys.ControlJ:
                self._line = ""
                obey(self._client, line)
            case Keys.Backspace:
                self._line = line[:-1]
            case Keys.ControlW:
                self._line = line[: line.rstrip().rfind(" ") + 1]
            case Keys.ControlU:
                self._line = ""
            case _ if not isinstance(key, Keys):
                self._line = (line + key)[:MAX_LINE]
