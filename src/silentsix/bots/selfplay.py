"""Bots playing each other with no table: nobody talks, and any seat may be last in a race."""

from collections.abc import Iterator, Sequence
from random import Random

from silentsix.bots import Bot
from silentsix.rules import DECK, Card, Cards, GameState, Last, Move, Phase, Rules


def play_game(bots: Sequence[Bot], rng: Random, rules: Rules | None = None) -> GameState:
    """A finished game with one bot a seat. Without a target, that is a single round."""
    *_, last = positions(bots, rng, rules)
    return last


def positions(
    bots: Sequence[Bot], rng: Random, rules: Rules | None = None, dealer: Random | None = None
) -> Iterator[GameState]:
    """Every state of a game in order, from the first deal to the end.

    A `dealer` shuffles the deck for each round, so that the deals do not depend on the play.
    """

    def new_deck() -> list[Card]:
        return (dealer or rng).sample(DECK, len(DECK))

    def shuffle(cards: Cards) -> list[Card]:
        return rng.sample(cards, len(cards))

    names = [f"Seat {seat}" for seat in range(len(bots))]
    game = GameState.start(names, new_deck(), rules)
    yield game
    while not game.is_over:
        if game.round.phase is Phase.OVER:
            game = game.next_round(new_deck())
        else:
            game, _ = game.apply(_next_move(game, bots, rng), shuffle)
        yield game


def _next_move(game: GameState, bots: Sequence[Bot], rng: Random) -> Move:
    if game.round.phase is Phase.RACE:
        return Last(rng.randrange(len(bots)))
    seat = game.round.turn
    return bots[seat].choose(game.view(seat), rng)
