"""Other shuffles under which a seat would have seen the very same round.

The bots' `sample_deal` gives only the present hands. An OpenSpiel state is its whole history, so
this needs a card for every place in every shuffle. Each card of a shuffle is either played by a
known seat at a known time or still hidden, which makes each shuffle a matching of its own.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from silentsix.bots.belief import random_matching
from silentsix.envs.actions import action_of
from silentsix.envs.openspiel.node import FIRST_LOSER, Node
from silentsix.rules import Card, Cards, Draw, Last, Move, Pass, Round
from silentsix.rules.cards import fitting
from silentsix.rules.events import Dealt, Drew, Event, Played, Reshuffled

Options = tuple[tuple[Card, ...], ...]
"""For each place in a shuffle, the cards that could have been there."""


@dataclass
class _Place:
    holdable: set[Card]
    """What it could be, if it has stayed in its hand or in the pile until now."""
    playable: set[Card] = field(default_factory=set)
    """What it could have been played as."""
    holder: int | None = None


class _Pile:
    def __init__(self, order: Cards) -> None:
        self.unplayed = set(order)
        # The true card only names a place, so that a draw can be traced to it.
        self.places = {card: _Place(set(order)) for card in order}

    def options(self) -> Options:
        return tuple(
            tuple(sorted(place.playable | (place.holdable & self.unplayed)))
            for place in self.places.values()
        )


class _HistoryReader:
    """Follows a round's events, and narrows each place by what `seat` saw."""

    def __init__(self, node: Node, state: Round, seat: int) -> None:
        self._seat = seat
        self._reshuffles = iter(state.reshuffles)
        self.shuffles = [deck := _Pile(state.deck)]
        dealt = next(iter(state.history))
        assert isinstance(dealt, Dealt)
        self._fits = fitting(dealt.starter, dealt.starter.color)
        for holder, hand in enumerate(node.dealt):
            for card in hand:
                deck.places[card].holder = holder
        for card in node.dealt[seat]:
            deck.places[card].holdable = set(node.dealt[seat])
        for card in dealt.buried:
            deck.places[card].holdable = {card}
        deck.places[dealt.starter] = _Place(set(), {dealt.starter})
        deck.unplayed.remove(dealt.starter)

    def note_move(self, move: Move) -> None:
        # Whoever can play must play.
        if isinstance(move, Draw | Pass):
            for shuffle in self.shuffles:
                for place in shuffle.places.values():
                    if place.holder == move.seat:
                        place.holdable -= self._fits

    def note_event(self, event: Event) -> None:
        match event:
            case Reshuffled():
                self.shuffles.append(_Pile(next(self._reshuffles)))
            case Drew(holder, Card() as card):
                place = self.shuffles[-1].places[card]
                place.holder = holder
                if holder == self._seat:
                    place.holdable = {card}
            case Played(holder, card, color):
                self._fits = fitting(card, color)
                shuffle = next(each for each in self.shuffles if card in each.unplayed)
                shuffle.unplayed.remove(card)
                for place in shuffle.places.values():
                    if place.holder == holder and card in place.holdable:
                        place.playable.add(card)


class Resampler:
    """Reads a node once, for a search that draws many histories from it."""

    def __init__(self, node: Node, seat: int) -> None:
        self._node = node
        self._options: list[Options] = []
        if node.game is not None:
            reading = _HistoryReader(node, node.game.round, seat)
            for move, events in node.steps:
                reading.note_move(move)
                for event in events:
                    reading.note_event(event)
            if node.waiting:
                reading.note_move(node.waiting)
            self._options = [shuffle.options() for shuffle in reading.shuffles]

    def history(self, rng: Random) -> Iterator[int]:
        """Actions from the root to a node that the seat cannot tell from this one."""
        node = self._node
        shuffles = deque(random_matching(options, rng) for options in self._options)
        if shuffles:
            yield from _picks(shuffles.popleft())
        for move, events in node.steps:
            yield _action(move)
            if any(isinstance(event, Reshuffled) for event in events):
                yield from _picks(shuffles.popleft())
        if node.waiting:
            yield _action(node.waiting)
        yield from _picks(rng.sample(sorted(node.picked + node.unpicked), len(node.picked)))


def _picks(cards: list[Card]) -> list[int]:
    return [card.index for card in cards]


def _action(move: Move) -> int:
    return FIRST_LOSER + move.seat if isinstance(move, Last) else action_of(move)
