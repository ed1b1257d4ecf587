"""Gets bots' moves and hints. While the expert loads, or if it cannot, its understudy plays."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

from silentsix.bots import EXPERT, UNDERSTUDY, expert, make_bot
from silentsix.host.interfaces import Clock, Job, Runner
from silentsix.rules import Move, View
from silentsix.table import RefusalError, Think

PATIENCE_SECONDS = 3.0
"""Long enough to load the compiled expert, but not to compile it."""

Answer = Callable[[Move | None], None]

log = logging.getLogger(__name__)


class BotRunner:
    def __init__(
        self,
        clock: Clock,
        run: Runner,
        run_expert: Runner,
        *,
        patience: float | None = PATIENCE_SECONDS,
        seed: int | None = None,
    ) -> None:
        """With no `patience`, the expert's seat waits for as long as it takes to load."""
        self.expert_trouble: str | None = None
        self.is_loading = False
        self._clock, self._run, self._run_expert = clock, run, run_expert
        self._patience, self._seed = patience, seed
        self._has_begun = self._has_waited_enough = False
        self.waiting: list[tuple[Think, Answer]] = []

    def load_expert(self) -> None:
        if not self._has_begun:
            self._has_begun = self.is_loading = True
            self._run_expert(expert.prepare, self._loaded)
            if self._patience is not None:
                self._clock.call_at(self._clock.time() + self._patience, self._stop_waiting)

    def choose(self, think: Think, then: Answer) -> None:
        """Calls `then` later. Only a hint can come back as `None`."""
        if think.bot != EXPERT:
            return self._ask(think.bot, think, then)
        self.load_expert()
        if self.is_loading and (think.is_hint or not self._has_waited_enough):
            return self.waiting.append((think, then))
        if self.is_loading or self.expert_trouble:
            return self._stand_in(think, then)
        return self._ask(EXPERT, think, then)

    def _loaded(self, result: Job) -> None:
        try:
            result()
        except Exception as error:
            is_explained = isinstance(error, expert.KernelUnavailableError)
            self.expert_trouble = str(error) if is_explained else f"its process failed: {error!r}"
            log.warning("The expert is missing: %s", self.expert_trouble)
        self.is_loading = False
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        waiting, self.waiting, self._has_waited_enough = self.waiting, [], True
        for think, then in waiting:
            self.choose(think, then)

    def _stand_in(self, think: Think, then: Answer) -> None:
        if think.is_hint:
            self._clock.call_soon(partial(then, None))
        else:
            self._ask(UNDERSTUDY, think, then)

    def _ask(self, bot: str, think: Think, then: Answer) -> None:
        def answered(result: Job) -> None:
            try:
                move = result()
            except Exception as error:
                if not isinstance(error, RefusalError):  # Which says only that the runner is busy.
                    log.exception("The %s bot failed.", bot)
                if bot == EXPERT:
                    return self._stand_in(think, then)
                move = think.view.legal_moves[0]
            return then(move)

        run = self._run_expert if bot == EXPERT else self._run
        run(partial(_choose, bot, think.view, self._seed), answered)


def _choose(bot: str, view: View, seed: int | None) -> Move:
    # Seeded by the position, so that asking for a hint changes no bot's choice.
    rng = Random() if seed is None else Random(repr((seed, view.hand, len(view.history))))
    return view.legal_moves[view.legal_moves.index(make_bot(bot).choose(view, rng))]
