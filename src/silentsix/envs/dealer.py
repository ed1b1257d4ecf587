"""Does all that is left to chance, so that a game always waits on a seat's choice or is over."""

from random import Random
from typing import SupportsIndex

from silentsix.envs.observation import Observer
from silentsix.game import Game
from silentsix.rules import DECK, Card, Cards, GameState, Last, Move, Rules, SetupError, record
from silentsix.rules.errors import quote
from silentsix.rules.round import OVER, RACE, check_player_count


class Dealer:
    """Nobody talks, and every seat is equally likely to be last in a race."""

    def __init__(self, players: int, rules: Rules | None) -> None:
        if not isinstance(players, SupportsIndex):
            raise SetupError(f"players must be a whole number, not {quote(players)}")
        check_player_count(players)
        if not isinstance(rules, Rules | None):
            raise SetupError(f"rules must be as in Rules(target=100), not {quote(rules)}")
        self.players = tuple(f"player_{seat}" for seat in range(players))
        self.observer = Observer()
        self._rules = rules
        self._rng = Random()
        self._state: GameState | None = None

    @property
    def state(self) -> GameState:
        if self._state is None:
            raise SetupError("no cards are dealt yet: call reset() first")
        return self._state

    def copy_of_game(self) -> Game:
        return Game.loads(record.dumps(self.state))

    def deal(self, seed: int | None) -> None:
        """Start a game. Without a seed, the chances go on from the last one."""
        if seed is not None:
            if not isinstance(seed, SupportsIndex):
                raise SetupError(f"a seed must be a whole number, not {quote(seed)}")
            self._rng.seed(int(seed))
        self.take_up(GameState.start(self.players, self._shuffled(DECK), self._rules))

    def take_up(self, state: GameState) -> None:
        self._state = state
        self.observer.note(state.round.history)

    def apply(self, move: Move) -> GameState:
        """Make `move`, then settle any race and deal any next round. Raises if it is illegal."""
        state, events = self.state.apply(move, self._shuffled)
        self._state = state
        self.observer.note(events)
        phase = state.round.phase
        if phase is RACE:
            return self.apply(Last(self._rng.randrange(len(self.players))))
        if phase is OVER and not state.is_over:
            self.take_up(state.next_round(self._shuffled(DECK)))
        return self._state

    def _shuffled(self, cards: Cards) -> list[Card]:
        return self._rng.sample(cards, len(cards))
