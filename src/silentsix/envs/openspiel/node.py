"""A round as a tree in which chance takes turns too: a shuffle picks one card at a time."""

from __future__ import annotations

from typing import NamedTuple

from silentsix.envs.actions import action_of, move_of
from silentsix.rules import DECK, Cards, Event, GameState, Last, Move, Phase, Rules, SetupError
from silentsix.rules.log import Log

FIRST_LOSER = len(DECK)
"""Chance's actions are the cards by `Card.index`, then from here the seat that loses a race."""


class Transition(NamedTuple):
    move: Move
    events: tuple[Event, ...]
    """With every drawn card face up."""


class _ShuffleNeededError(Exception):
    """Stops a move until chance has put its cards in order."""


def _ask_for_shuffle(cards: Cards) -> Cards:
    raise _ShuffleNeededError(cards)


class Node(NamedTuple):
    players: int
    rules: Rules
    game: GameState | None = None
    """`None` until the deck is shuffled."""
    dealt: tuple[Cards, ...] = ()
    """Each seat's first hand."""
    steps: Log[Transition] = Log()
    picked: Cards = ()
    """The shuffle so far, top first."""
    unpicked: Cards = DECK
    waiting: Move | None = None
    """The move that needs this shuffle."""

    @property
    def is_over(self) -> bool:
        return self.game is not None and self.game.is_over

    @property
    def seat(self) -> int | None:
        """Who chooses next; `None` if chance does, or nobody."""
        if self.game is None or self.unpicked or self.game.round.phase is not Phase.TURN:
            return None
        return self.game.round.turn

    def actions(self) -> list[int]:
        """In ascending order. Those of chance are equally likely."""
        if self.game is None or self.unpicked:
            return [card.index for card in self.unpicked]
        if self.game.round.phase is Phase.RACE:
            return [FIRST_LOSER + seat for seat in range(self.players)]
        return [action_of(move) for move in self.game.round.legal_moves()]

    def child(self, action: int) -> Node:
        game = self.game
        if game is None or self.unpicked:
            return self._pick(action)
        if game.round.phase is Phase.RACE:
            return self._after(game, Last(action - FIRST_LOSER))
        return self._after(game, move_of(action, game.round.turn))

    def _pick(self, action: int) -> Node:
        if not 0 <= action < len(DECK) or DECK[action] not in self.unpicked:
            raise SetupError(f"the chance action {action} is not a card that is left to shuffle")
        at = self.unpicked.index(DECK[action])
        picked = (*self.picked, DECK[action])
        if unpicked := self.unpicked[:at] + self.unpicked[at + 1 :]:
            return self._replace(picked=picked, unpicked=unpicked)
        if self.game and self.waiting:
            return self._after(self.game, self.waiting, picked)
        names = [f"player_{seat}" for seat in range(self.players)]
        game = GameState.start(names, picked, self.rules)
        return Node(self.players, self.rules, game, game.round.hands, unpicked=())

    def _after(self, game: GameState, move: Move, pile: Cards = ()) -> Node:
        try:
            game, events = game.apply(move, (lambda _: pile) if pile else _ask_for_shuffle)
        except _ShuffleNeededError as needed:
            return self._replace(unpicked=tuple(sorted(needed.args[0])), waiting=move)
        steps = self.steps.plus(Transition(move, events))
        return Node(self.players, self.rules, game, self.dealt, steps, unpicked=())

    def __deepcopy__(self, _memo: object) -> Node:
        """OpenSpiel clones a state by deep copy, and nothing in a node can change."""
        return self
