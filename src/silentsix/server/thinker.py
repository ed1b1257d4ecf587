"""Lets bots think off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random

from silentsix.bots import make_bot
from silentsix.rules import Move
from silentsix.table import Think

log = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bots")
        self._rng = Random()

    def choose(self, think: Think, then: Callable[[Move], None]) -> None:
        """Calls `then` on the event loop, with a legal move whatever the bot does."""
        future = asyncio.get_running_loop().run_in_executor(self._pool, self._choose, think)
        future.add_done_callback(lambda done: None if done.cancelled() else then(done.result()))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _choose(self, think: Think) -> Move:
        legal = think.view.legal_moves
        try:
            return legal[legal.index(make_bot(think.bot).choose(think.view, self._rng))]
        except Exception:
            log.exception("The %s bot failed, so it makes its first legal move.", think.bot)
            return legal[0]
