"""What OpenSpiel shows a player: the present table, or all that the seat has ever seen."""

from typing import Protocol

import numpy as np

from silentsix.envs.episode import describe
from silentsix.envs.observation import LAYOUT, SIZE, Observation, observe
from silentsix.envs.openspiel.node import Node, Transition
from silentsix.rules.cards import format_cards
from silentsix.rules.events import Dealt, Drew, seen_by


class _State(Protocol):
    node: Node


class TableObserver:
    """The same vector and text as the other environments give."""

    def __init__(self) -> None:
        self.tensor: Observation = np.zeros(SIZE, np.float32)
        self.dict = {name: self.tensor[place] for name, place in LAYOUT.items()}

    def set_from(self, state: _State, player: int) -> None:
        game = state.node.game
        self.tensor[:] = observe(game.view(player)) if game else 0

    def string_from(self, state: _State, player: int) -> str:
        game = state.node.game
        return describe(game.view(player)) if game else _before_the_deal(player)


class RecallObserver:
    """The information state. It is text alone, since a round can run to thousands of moves."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Observation] = {}

    def set_from(self, state: _State, player: int) -> None:
        pass

    def string_from(self, state: _State, player: int) -> str:
        node = state.node
        if node.game is None:
            return _before_the_deal(player)
        dealt = next(iter(node.game.round.history))
        assert isinstance(dealt, Dealt)
        lines = [
            f"Seat {player} was dealt: {format_cards(node.dealt[player])}",
            f"Turned up: {format_cards((*dealt.buried, dealt.starter))}",
            *[_recalled(step, player) for step in node.steps],
        ]
        return "\n".join([*lines, str(node.waiting)] if node.waiting else lines)


def _before_the_deal(player: int) -> str:
    return f"Seat {player}"


def _recalled(step: Transition, player: int) -> str:
    """Every event follows from the moves, apart from which card was drawn."""
    for event in step.events:
        if isinstance(seen := seen_by(event, (player,)), Drew):
            return f"{step.move} {seen.card or '?'}"
    return str(step.move)
