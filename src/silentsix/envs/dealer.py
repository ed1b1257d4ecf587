"""Does all that is left to chance, so that a game always waits on a seat's choice or is over."""

from random import Random
from typing import SupportsIndex

from silentsix.rules import DECK, Card, Cards, GameState, Last, Move, Phase, Rules, SetupError
from silentsix.rules.errors import quote
from silentsix.rules.round import check_player_count


class Dealer:
    """Nobody talks, and every seat is equally likely to be last in a race."""

    def __init__(self, players: int, rules: Rules | None) -> None:
        if not isinstance(players, SupportsIndex):
            raise SetupError(f"players must be a whole number, not {quote(players)}")
        check_player_count(players)
        if not isinstance(rules, Rules | None):
            raise SetupError(f"rules must be as in Rules(target=100), not {quote(rules)}")
        self.players = tuple(f"player_{seat}" for seat in range(players))
        self._rules = rules
        self._rng = Random()
        self._game: GameState | None = None

    @property
    def game(self) -> GameState:
        if self._game is None:
            raise SetupError("no cards are dealt yet: call reset() first")
        return self._game

    @game.setter
    def game(self, game: GameState) -> None:
        self._game = game

    def deal(self, seed: int | None) -> None:
        """Start a game. Without a seed, the chances go on from the last one."""
        if seed is not None:
            if not isinstance(seed, SupportsIndex):
                raise SetupError(f"a seed must be a whole number, not {quote(seed)}")
            self._rng.seed(int(seed))
        self._game = GameState.start(self.players, self._shuffled(DECK), self._rules)

    def apply(self, move: Move) -> GameState:
        """Make `move`, then settle any race and deal any next round. Raises if it is illegal."""
        game, _ = self.game.apply(move, self._shuffled)
        if game.round.phase is not Phase.TURN:
            game = self._settled(game)
        self._game = game
        return game

    def _settled(self, game: GameState) -> GameState:
        if game.round.phase is Phase.RACE:
            game, _ = game.apply(Last(self._rng.randrange(len(self.players))), self._shuffled)
        if game.round.phase is Phase.OVER and not game.is_over:
            return game.next_round(self._shuffled(DECK))
        return game

    def _shuffled(self, cards: Cards) -> list[Card]:
        return self._rng.sample(cards, len(cards))
