"""Gets bots' moves and hints. While the expert loads, or if it cannot, its understudy answers."""

import logging
import re
from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from silentsix.bots import EXPERT, OWN, UNDERSTUDY, Bot, expert, make_bot
from silentsix.host.interfaces import Job, Runner
from silentsix.rules import Move, View
from silentsix.table import RefusalError, Think
from silentsix.table.setup import OPPONENTS

Answer = Callable[[Move], None]

log = logging.getLogger(__name__)

_PLACE = re.compile(r" \(([^()]|\([^()]*\))*, line \d+\)$")
"""Such as " (ana (1).py, line 7)"."""


class BotFailedError(RefusalError):
    """Its message is for the whole table, so it leaves out `detail`, which may name a card."""

    def __init__(self, bot: str, fault: str) -> None:
        name, place = bot.removeprefix(OWN), _PLACE.search(fault)
        what = fault.removesuffix(place[0] if place else "").partition(":")[0]
        if what.startswith(("chose", "returned")):
            what = "made a move that is not allowed"
        super().__init__("bot_failed", f"{name} {what}{place[0] if place else ''}")
        self.detail = f"{name} {fault}"


class BotRunner:
    def __init__(
        self,
        run: Runner,
        run_expert: Runner | None = None,
        *,
        waits: bool = False,
        seed: int | None = None,
        own: Mapping[str, Bot] | None = None,
        run_own: Runner | None = None,
    ) -> None:
        """With no `run_expert` the understudy always answers, and that is no trouble.

        With `waits`, it does not answer while the expert loads, so that a seed repeats.
        `own` has users' bots by label. They may be slow, and their jobs cannot be pickled.
        """
        self._own, self._run_own = own or {}, run_own or run
        self.names = (*OPPONENTS, *self._own)
        self.expert_trouble: str | None = None
        self.is_loading = False
        self.waiting: list[tuple[Think, Answer]] = []
        self._run, self._run_expert = run, run_expert
        self._waits, self._seed = waits, seed
        self._has_begun = False

    def load_expert(self) -> None:
        if self._run_expert and not self._has_begun:
            self._has_begun = self.is_loading = True
            self._run_expert(expert.prepare, self._loaded)

    def choose(self, think: Think, then: Answer) -> None:
        """Calls `then` later."""
        if think.bot != EXPERT:
            return self._ask(think.bot, self._run, think, then)
        self.load_expert()
        if self.is_loading and self._waits:
            return self.waiting.append((think, then))
        if self.is_loading or self.expert_trouble or not self._run_expert:
            return self._ask(UNDERSTUDY, self._run, think, then)
        return self._ask(EXPERT, self._run_expert, think, then)

    def choose_own(
        self, think: Think, then: Answer, failed: Callable[[BotFailedError], None]
    ) -> None:
        def answered(result: Job) -> None:
            try:
                move = result()
            except Exception as error:
                fault = BotFailedError(think.bot, str(error))
                log.warning("A bot is replaced: %r", fault.detail)
                return failed(fault)
            return then(move)

        def choose() -> Move:
            if think.bot not in self._own:
                raise LookupError("is not on offer now")
            return self._own[think.bot].choose(think.view, _rng(think.view, self._seed))

        self._run_own(choose, answered)

    def _loaded(self, result: Job) -> None:
        try:
            result()
        except Exception as error:
            is_explained = isinstance(error, expert.KernelUnavailableError)
            self.expert_trouble = str(error) if is_explained else f"its process failed: {error!r}"
            log.warning("The expert is missing: %s", self.expert_trouble)
        waiting, self.waiting, self.is_loading = self.waiting, [], False
        for think, then in waiting:
            self.choose(think, then)

    def _ask(self, bot: str, run: Runner, think: Think, then: Answer) -> None:
        def answered(result: Job) -> None:
            try:
                move = result()
            except Exception as error:
                if not isinstance(error, RefusalError):  # Which says only that the runner is busy.
                    log.exception("The %s bot failed.", bot)
                if bot == EXPERT:
                    return self._ask(UNDERSTUDY, self._run, think, then)
                move = think.view.legal_moves[0]
            return then(move)

        run(partial(_choose, bot, think.view, self._seed), answered)


def _rng(view: View, seed: int | None) -> Random:
    # Seeded by the position, so that asking for a hint changes no bot's choice.
    return Random() if seed is None else Random(repr((seed, view.hand, len(view.history))))


def _choose(bot: str, view: View, seed: int | None) -> Move:
    return view.legal_moves[view.legal_moves.index(make_bot(bot).choose(view, _rng(view, seed)))]
