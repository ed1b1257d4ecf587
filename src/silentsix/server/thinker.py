"""Lets bots think off the event loop: the expert in a process of its own, the rest in a thread."""

import asyncio
import logging
from collections.abc import Callable
from random import Random

from silentsix.bots import EXPERT, UNDERSTUDY, expert, make_bot
from silentsix.rules import Move, View
from silentsix.server.worker import Worker
from silentsix.table import RefusalError, Think

PATIENCE_SECONDS = 3.0
"""Long enough to load the compiled expert. While it compiles, its understudy plays."""
MOST_WAITING = 200

log = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self.expert_trouble: str | None = None
        self._worker = Worker(MOST_WAITING)
        self._waking: asyncio.Task[None] | None = None
        self._impatient_at = 0.0
        self._tasks: set[asyncio.Task[None]] = set()

    def wake_the_expert(self) -> "asyncio.Task[None]":
        if self._waking is None:
            self._waking = asyncio.create_task(self._prepare())
            self._impatient_at = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        return self._waking

    def choose(self, think: Think, then: Callable[[Move | None], None]) -> None:
        """Calls `then` on the event loop. Only a hint can come back as `None`."""

        async def answer() -> None:
            move = await self._ask_the_expert(think) if think.bot == EXPERT else None
            if move is None and not think.is_hint:
                bot = UNDERSTUDY if think.bot == EXPERT else think.bot
                move = await asyncio.to_thread(_choose_or_make_do, bot, think.view)
            then(move)

        task = asyncio.create_task(answer())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in (*self._tasks, self._waking):
            if task:
                task.cancel()
        self._worker.close()

    async def _prepare(self) -> None:
        try:
            await self._worker.run(expert.prepare)
        except Exception as error:
            is_explained = isinstance(error, expert.KernelUnavailableError)
            self.expert_trouble = str(error) if is_explained else f"its process failed: {error!r}"
            log.warning("The expert is missing: %s", self.expert_trouble)

    async def _ask_the_expert(self, think: Think) -> Move | None:
        waking = self.wake_the_expert()
        if not waking.done():
            patience = max(0, self._impatient_at - asyncio.get_running_loop().time())
            await asyncio.wait([waking], timeout=None if think.is_hint else patience)
        if not waking.done() or self.expert_trouble:
            return None
        try:
            return await self._worker.run(_choose, EXPERT, think.view)
        except RefusalError:
            return None
        except Exception:
            log.exception("The expert failed.")
            return None


def _choose(bot: str, view: View) -> Move:
    return view.legal_moves[view.legal_moves.index(make_bot(bot).choose(view, Random()))]


def _choose_or_make_do(bot: str, view: View) -> Move:
    try:
        return _choose(bot, view)
    except Exception:
        log.exception("The %s bot failed, so it makes its first legal move.", bot)
        return view.legal_moves[0]
