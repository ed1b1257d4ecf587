"""Bots playing each other with no table: nobody talks, and any seat may be last in a race."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random

from silentsix.bots import Bot
from silentsix.rules import DECK, Card, Cards, GameState, Last, Rules
from silentsix.rules.round import RACE, TURN
from silentsix.rules.view import view_of


def play_game(bots: Sequence[Bot], rng: Random, rules: Rules | None = None) -> GameState:
    """A finished game with one bot a seat. Without a target, that is a single round."""
    return deque(positions(bots, rng, rules), maxlen=1).pop()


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
    while not game.winners:
        now = game.round
        if now.phase is TURN:
            view = view_of(now, seat := now.turn, game.scores)
            game, _ = game.apply(bots[seat].choose(view, rng), shuffle)
        elif now.phase is RACE:
            game, _ = game.apply(Last(rng.randrange(len(bots))), shuffle)
        else:
            game = game.next_round(new_deck())
        yield game
