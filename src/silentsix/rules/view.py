"""What one seat may know."""

from typing import NamedTuple

from silentsix.rules import drawing
from silentsix.rules.cards import Card, Cards, Color, format_cards
from silentsix.rules.events import Event
from silentsix.rules.house import Rules
from silentsix.rules.log import Log
from silentsix.rules.moves import Move, Play
from silentsix.rules.round import Phase, Round


class View(NamedTuple):
    """One seat's own hand, and what the whole table has seen. It holds no other secret."""

    seat: int
    hand: Cards
    legal_moves: tuple[Move, ...]
    """This seat's plays, or its one draw or pass. Empty when it is not this seat's turn."""
    hand_sizes: tuple[int, ...]
    draw_pile_size: int
    discards: Cards
    """Bottom first."""
    color: Color
    turn: int | None
    phase: Phase
    silent: bool
    has_drawn: bool
    rebuilds: int
    history: Log[Event]
    """This round's events as a watcher saw them, so every `Drew.card` is `None`."""
    scores: tuple[int, ...]
    rules: Rules

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def playable(self) -> Cards:
        """The cards that this seat may play now, each once."""
        return tuple(dict.fromkeys(m.card for m in self.legal_moves if isinstance(m, Play)))

    def __repr__(self) -> str:
        hand = format_cards(self.hand) or "no cards"
        return f"<View of seat {self.seat}: {hand}; {drawing.situation(self)}>"

    def _repr_html_(self) -> str:
        names = [f"Seat {seat}" for seat in range(len(self.hand_sizes))]
        return drawing.as_html(self, names, {self.seat: self.hand})


def view_of(state: Round, seat: int, scores: tuple[int, ...]) -> View:
    on_turn = state.phase is Phase.TURN and state.turn == seat
    return View(
        seat=seat,
        hand=state.hands[seat],
        legal_moves=state.legal_moves() if on_turn else (),
        hand_sizes=tuple(map(len, state.hands)),
        draw_pile_size=len(state.draw_pile),
        discards=state.discards,
        color=state.color,
        turn=None if state.phase is Phase.OVER else state.turn,
        phase=state.phase,
        silent=state.silent,
        has_drawn=state.has_drawn,
        rebuilds=len(state.reshuffles),
        history=state.history,
        scores=scores,
        rules=state.rules,
    )
