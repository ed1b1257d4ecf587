"""Answers the table's questions to its bots."""

import threading
from random import Random

from silentsix.bots import EXPERT, UNDERSTUDY, expert, make_bot
from silentsix.table import Think, Thought

WARMING_UP = "The expert is getting ready. The first time, that takes a little while."


class Thinker:
    """Safe to call from several threads."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._loading = threading.Lock()
        self._has_loaded = False
        self.expert_trouble: str | None = None

    def must_load_for(self, think: Think) -> bool:
        return think.bot == EXPERT and not self._has_loaded

    def answer(self, think: Think) -> Thought:
        """Without the expert, its understudy takes its seat, and a hint is withdrawn."""
        bot, view = think.bot, think.view
        if bot == EXPERT and not self._expert_works():
            if think.is_hint:
                return Thought(think.ticket, None)
            bot = UNDERSTUDY
        # Seeded by the position, so that asking for a hint changes no bot's choice.
        position = repr((self._seed, view.hand, len(view.history)))
        rng = Random() if self._seed is None else Random(position)
        return Thought(think.ticket, make_bot(bot).choose(view, rng))

    def _expert_works(self) -> bool:
        with self._loading:
            if not self._has_loaded:
                try:
                    expert.prepare()
                except expert.KernelUnavailableError as error:
                    self.expert_trouble = str(error)
                self._has_loaded = True
        return self.expert_trouble is None
