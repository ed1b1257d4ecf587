"""One seat against bots, as a Gymnasium environment. Importing this registers `SilentSix-v0`."""

from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from silentsix.bots import Bot
from silentsix.bots.loading import as_bot, ask
from silentsix.envs import episode
from silentsix.envs.actions import ACTIONS, action_mask, move_of
from silentsix.envs.observation import HIGH, LOW, VERSION, Observation
from silentsix.game import Game
from silentsix.rules import IllegalMoveError, Rules, SetupError, View
from silentsix.rules.errors import quote

with episode.needs_extra("gymnasium"):
    import gymnasium
    from gymnasium import spaces

ENV_ID = f"SilentSix-v{VERSION}"
FORFEIT = -1.0

Info = dict[str, Any]


class SilentSixEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A step is the agent's move, and the bots' moves up to its next.

    Gymnasium requires `step` to take any action of the space, so an illegal one cannot raise.
    It forfeits the game, and `info["illegal_move"]` says why.
    """

    metadata = {"render_modes": list(episode.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: str | Sequence[str | Bot] = "random",
        *,
        seat: int | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`opponents` sit clockwise from the agent. Without a `seat`, each game draws one."""
        self.render_mode = episode.checked_render_mode(render_mode)
        self._opponents = _bots(opponents)
        self._players = len(self._opponents) + 1
        self._episode = episode.Episode(self._players, rules)
        if seat is not None and seat not in range(self._players):
            raise SetupError(
                f"there is no seat {quote(seat)}: the seats are 0 to {self._players - 1}"
            )
        self._seats = range(self._players) if seat is None else [int(seat)]
        self._seat = self._seats[0]
        self._bots_rng = Random()
        self._has_forfeited = False
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Box(LOW, HIGH)

    @property
    def game(self) -> Game:
        """A copy of the game, hidden cards included: for saving a record, not for an agent."""
        return self._episode.copy_of_game()

    @property
    def view(self) -> View:
        """What the agent's seat may know."""
        view = self._episode.state.view(self._seat)
        return view._replace(legal_moves=()) if self._has_forfeited else view

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._has_forfeited = False
        self._seat = self._seats[self.np_random.integers(len(self._seats))]
        self._bots_rng.seed(self._new_seed())
        # Four Lazy 8s can end a game before the agent's first turn, which `reset` cannot report.
        while True:
            self._episode.deal(self._new_seed())
            self._let_bots_play()
            if not self._episode.state.is_over:
                return self._report()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if self._has_forfeited or self._episode.state.is_over:
            raise SetupError("the game is over: call reset() first")
        try:
            self._episode.apply(move_of(action, self._seat))
        except IllegalMoveError as error:
            self._has_forfeited = True
            observation, info = self._report()
            return observation, FORFEIT, True, False, info | {"illegal_move": str(error)}
        self._let_bots_play()
        observation, info = self._report()
        state = self._episode.state
        return observation, episode.rewards(state)[self._seat], state.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        return action_mask(self.view).astype(np.bool_)

    def render(self) -> Any:  # noqa: ANN401
        return episode.render(self.view, self.render_mode)

    def _new_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _let_bots_play(self) -> None:
        game = self._episode.state
        while not game.is_over and (turn := game.round.turn) != self._seat:
            bot = self._opponents[(turn - self._seat) % self._players - 1]
            view = game.view(turn)
            game = self._episode.apply(ask(bot, view, self._bots_rng))

    def _report(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        view = self.view
        info = {"action_mask": action_mask(view), "seat": self._seat}
        return self._episode.encoder.observe(view), info


def _bots(opponents: str | Sequence[str | Bot]) -> list[Bot]:
    listed = [opponents] if isinstance(opponents, str) else opponents
    if not isinstance(listed, Sequence) or not 1 <= len(listed) <= 3:
        raise SetupError(f"opponents must be a list of 1 to 3 bots, not {quote(opponents)}")
    return [bot if hasattr(bot, "choose") else as_bot(bot) for bot in listed]


gymnasium.register(ENV_ID, entry_point=f"{__name__}:{SilentSixEnv.__name__}")
