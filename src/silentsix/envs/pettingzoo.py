"""A PettingZoo AEC environment, with one agent a seat. Importing this registers `silentsix_v0`."""

from collections.abc import Iterable
from typing import Any, ClassVar, SupportsIndex

import numpy as np

from silentsix.envs import episode
from silentsix.envs.actions import ACTIONS, Mask, action_mask, move_of
from silentsix.envs.observation import HIGH, LOW, VERSION, Observation
from silentsix.game import Game
from silentsix.rules import GameState, Rules, SetupError
from silentsix.rules.errors import quote
from silentsix.rules.view import view_of

with episode.needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv, register

ENV_ID = f"silentsix_v{VERSION}"


class SilentSixAECEnv(AECEnv):  # type: ignore[misc]
    """An illegal action raises `IllegalMoveError` and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": ENV_ID,
        "render_modes": list(episode.RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        *,
        rules: Rules | None = None,
        render_mode: str | None = None,
        mask_in_info: bool = False,
    ) -> None:
        """With `mask_in_info` an observation is a plain array, which many wrappers require."""
        super().__init__()
        self._mask_in_info = mask_in_info
        self.render_mode = episode.checked_render_mode(render_mode)
        self._episode = episode.Episode(players, rules)
        self.possible_agents = list(self._episode.players)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {agent: _space(mask_in_info) for agent in self._seats}
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]

    @property
    def game(self) -> Game:
        """A copy of the game, hidden cards included: for saving a record, not for an agent."""
        return self._episode.copy_of_game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episode.deal(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_on(self._episode.state)

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._check_has_agents()
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def step(self, action: SupportsIndex | None) -> None:
        self._check_has_agents()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        game = self._episode.apply(move_of(action, self._seats[agent]))
        if game.winners:
            self.rewards = dict(zip(self.possible_agents, episode.rewards(game), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._hand_on(game)

    def observe(self, agent: str) -> dict[str, Observation | Mask] | Observation:
        if (seat := self._seats.get(agent)) is None:
            raise SetupError(f"there is no agent {quote(agent)}: use {', '.join(self._seats)}")
        state = self._episode.state
        view = view_of(state.round, seat, state.scores)
        observation = self._episode.encoder.observe(view)
        if self._mask_in_info:
            return observation
        return {"observation": observation, "action_mask": action_mask(view)}

    def render(self) -> str | None:
        """The table as the agent to act sees it."""
        return episode.render(
            self._episode.state.view(self._seats[self.agent_selection]), self.render_mode
        )

    def close(self) -> None:
        pass

    def _hand_on(self, game: GameState) -> None:
        self.agent_selection = game.players[game.round.turn]
        if self._mask_in_info:
            for agent, seat in self._seats.items():
                self.infos[agent] = {"action_mask": action_mask(game.view(seat))}
        if self.render_mode == "human":
            self.render()

    def _check_has_agents(self) -> None:
        if not self.agents:
            raise SetupError("no game is going on: call reset() first")


def _space(is_plain: bool) -> spaces.Space[Any]:
    plain, mask = spaces.Box(LOW, HIGH), spaces.Box(0, 1, (len(ACTIONS),), np.int8)
    return plain if is_plain else spaces.Dict({"observation": plain, "action_mask": mask})


register("aec", ENV_ID, entry_point=SilentSixAECEnv)
