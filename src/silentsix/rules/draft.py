"""A round's scratch copy, for the length of one move."""

from silentsix.rules.events import Drew, Event, seen_by
from silentsix.rules.moves import Move
from silentsix.rules.round import Round


class Draft:
    """Has a `Round`'s fields, but they can be set. A new `Round` for each change is far slower."""

    __slots__ = (*Round._fields, "events")

    def __init__(self, state: Round) -> None:
        (
            self.rules,
            self.deck,
            self.hands,
            self.draw_pile,
            self.discards,
            self.color,
            self.turn,
            self.history,
            self.moves,
            self.reshuffles,
            self.phase,
            self.silent,
            self.has_drawn,
            self.winners,
        ) = state
        self.events: list[Event] = []

    def finished(self, move: Move) -> Round:
        """The round as it now stands, with `move` and its events on record."""
        history = self.history
        for event in self.events:
            history = history.plus(seen_by(event, ()) if type(event) is Drew else event)
        fields = (
            self.rules,
            self.deck,
            self.hands,
            self.draw_pile,
            self.discards,
            self.color,
            self.turn,
            history,
            self.moves.plus(move),
            self.reshuffles,
            self.phase,
            self.silent,
            self.has_drawn,
            self.winners,
        )
        return tuple.__new__(Round, fields)
