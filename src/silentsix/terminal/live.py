"""Plays at a real terminal. The board is redrawn below the story, so no hand is left behind."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from prompt_toolkit.input import Input, create_input
from rich.console import Console
from rich.live import Live
from rich.text import Text

from silentsix.table import Think, Thought, Wake
from silentsix.terminal.board import board, prompt
from silentsix.terminal.buzzers import Buzzers
from silentsix.terminal.client import Client
from silentsix.terminal.line_editor import LineEditor
from silentsix.terminal.orders import obey
from silentsix.terminal.thinking import WARMING_UP, Thinker


def play_live(client: Client, thinker: Thinker, console: Console) -> None:
    """Returns when the game is over. Raises `QuitError` or `KeyboardInterrupt` before that."""
    keyboard = create_input()
    with keyboard.raw_mode(), Live(console=console, auto_refresh=False, transient=True) as screen:
        console.show_cursor()
        asyncio.run(_Loop(client, thinker, keyboard, screen).run())


class _Loop:
    """Does one thing at a time: a key, a bot's answer or a timer."""

    def __init__(self, client: Client, thinker: Thinker, keyboard: Input, screen: Live) -> None:
        self._client = client
        self._thinker = thinker
        self._keyboard = keyboard
        self._screen = screen
        self._buzzers = Buzzers(client)
        self._editor = LineEditor()
        self._jobs: asyncio.Queue[Callable[[], None]] = asyncio.Queue()
        self._thinking: list[Think] = []

    async def run(self) -> None:
        client = self._client
        with self._keyboard.attach(self._read_keys):
            client.join(perf_counter())
            while not client.game.is_over:
                while client.unanswered:
                    self._start_thinking(client.unanswered.pop(0))
                if self._jobs.empty():
                    self._screen.update(Text("\n").join(self._lines()), refresh=True)
                    self._buzzers.drawn(perf_counter())
                (await self._next_job())()

    async def _next_job(self) -> Callable[[], None]:
        deadlines = (self._client.table.next_deadline(), self._buzzers.deadline())
        delays = [time - perf_counter() for time in deadlines if time is not None]
        try:
            async with asyncio.timeout(min(delays, default=None)):
                return await self._jobs.get()
        except TimeoutError:
            return self._wake

    def _wake(self) -> None:
        self._buzzers.wake(perf_counter())
        self._client.handle(Wake(), perf_counter())

    def _lines(self) -> Iterator[Text]:
        client = self._client
        yield from filter(None, [client.drawing])
        yield Text()
        if self._buzzers.race:
            yield from self._buzzers.lines()
            return
        yield from board(client, self._screen.console.width)
        if any(map(self._thinker.must_load_for, self._thinking)):
            yield Text(WARMING_UP, "dim")
        yield from filter(None, [client.hint, client.note])
        yield Text.assemble(prompt(client), client.paint.words(self._editor.line))

    def _read_keys(self) -> None:
        now = perf_counter()
        keys = [press.key for press in self._keyboard.read_keys()]
        for key in keys:
            self._jobs.put_nowait(partial(self._press, key, now))
        if self._keyboard.closed:
            self._jobs.put_nowait(self._editor.hang_up)

    def _press(self, key: str, now: float) -> None:
        self._editor.check_for_leaving(key)
        if not self._buzzers.takes(key, now) and (line := self._editor.press(key)) is not None:
            obey(self._client, line, now)

    def _start_thinking(self, think: Think) -> None:
        loop = asyncio.get_running_loop()

        def work() -> None:
            job: Callable[[], None]
            try:
                job = partial(self._thought, think, self._thinker.answer(think))
            except Exception as error:
                job = partial(_raise, error)
            # The player may have left meanwhile, and closed the loop.
            with contextlib.suppress(RuntimeError):
                loop.call_soon_threadsafe(self._jobs.put_nowait, job)

        self._thinking.append(think)
        # A daemon, so that leaving need not wait for the expert to compile.
        threading.Thread(target=work, daemon=True).start()

    def _thought(self, think: Think, thought: Thought) -> None:
        self._thinking.remove(think)
        self._client.take_answer(think, thought, self._thinker.expert_trouble, perf_counter())


def _raise(error: Exception) -> None:
    raise error
