"""All that matters of a round with two open hands. A search through `Round`s is far slower."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from silentsix.rules import DECK, Card, Cards, Phase, Play, Round
from silentsix.rules.cards import LAZY, TALKATIVE, fitting
from silentsix.rules.round import PLAYS

CHILD, OPPONENT, NOBODY = range(3)
_WILDS = {card.color: card for card in DECK if card.is_wild}

# Room for many puzzles at once, and no more however long a server runs.
remembered = lru_cache(maxsize=4096)


class Position(NamedTuple):
    child: Cards
    opponent: Cards
    top: Card
    """For a wild, the wild of the colour that it named."""
    turn: int = CHILD
    """`NOBODY` in a race, and once a hand is empty."""

    @classmethod
    def of(cls, state: Round) -> Position:
        child, opponent = state.hands
        top = _WILDS[state.color] if state.top.is_wild else state.top
        return cls(child, opponent, top, state.turn if state.phase is Phase.TURN else NOBODY)


@remembered
def plays(position: Position) -> dict[Play, Position]:
    """Each card that may be laid, and where it leads."""
    child, opponent, top, turn = position
    if turn == NOBODY:
        return {}
    hand, fits, found = opponent if turn else child, fitting(top, top.color), {}
    for place, card in enumerate(hand):
        if card not in fits:
            continue
        rest = hand[:place] + hand[place + 1 :]
        hands = (child, rest) if turn else (rest, opponent)
        if not rest or card.number == top.number == TALKATIVE:
            following = NOBODY
        else:
            following = turn if card.number == LAZY else 1 - turn
        for play in PLAYS[turn][card]:
            laid = _WILDS[play.color] if play.color else card
            found[play] = tuple.__new__(Position, (*hands, laid, following))
    return found
