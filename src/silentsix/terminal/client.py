"""The terminal's connection to a room: sends it commands, and tells what happened."""

import itertools
from collections.abc import Callable
from typing import Any

from rich.text import Text

from silentsix.bots import UNDERSTUDY
from silentsix.host.bot_runner import BotFailedError
from silentsix.host.room import Room
from silentsix.rules import GameState, Phase
from silentsix.rules.events import Cause, Drew, Event, Played, seen_by
from silentsix.table import RefusalError, hints
from silentsix.table.commands import Command
from silentsix.table.events import Said, TableEvent
from silentsix.table.setup import SUBSTITUTE
from silentsix.table.views import Views
from silentsix.terminal import narration
from silentsix.terminal.lineup import KEYBOARD
from silentsix.terminal.painting import Painter

WARMING_UP = "The expert is getting ready. The first time, that takes a little while."


class Client:
    device = KEYBOARD

    def __init__(self, room: Room, encoding: str, show: Callable[[Text], None]) -> None:
        self.room, self.table = room, room.table
        self.paint = Painter(self.game.players, encoding)
        self.people = self.table.state.setup.seats_of(KEYBOARD)
        self.note: Text | None = None
        """A reply for whoever is at the keyboard. It may give their cards away."""
        self.on_update: Callable[[], object] = lambda: None
        self.typed_words = ""
        """What the person whose `Say` is on its way really typed."""
        self._print = show
        self._draws: list[Drew] = []
        self._entries = self.table.state.entries
        self._ids = itertools.count()
        self._uncovered: int | None = None

    @property
    def game(self) -> GameState:
        assert self.table.state.game is not None
        return self.table.state.game

    @property
    def on_turn(self) -> int | None:
        """The person whose move is awaited, if it is a person's."""
        now = self.game.round
        return now.turn if now.phase is Phase.TURN and now.turn in self.people else None

    @property
    def showing(self) -> int | None:
        """The person whose cards may be on the screen."""
        return self.people[0] if len(self.people) == 1 else self._uncovered

    @property
    def is_covered(self) -> bool:
        return self.on_turn is not None and self.showing is None

    @property
    def hint(self) -> Text | None:
        advice = hints.current(self.table.state)
        if advice is None or advice.move is None:
            return None
        return Text.assemble("The expert would choose: ", self.paint.move(advice.move))

    @property
    def drawing(self) -> Text | None:
        """A run of draws so far. It is printed as one line, once something else happens."""
        return narration.tell_draws(self._draws, self.paint) if self._draws else None

    def show(self, line: Text) -> None:
        """Print a line for everyone, for good."""
        self.end_drawing()
        self._print(line)

    def end_drawing(self) -> None:
        if line := self.drawing:
            self._draws = []
            self._print(line)

    def uncover(self) -> None:
        self._uncovered = self.on_turn

    def join(self) -> None:
        game = self.game
        for line in narration.welcome(game, self.table.state.setup.seats, self.paint):
            self.show(line)
        if game.round.moves and game.rules.target:
            self.show(narration.scores(game, self.paint))
        self._tell(*_latest(game))
        self.room.join(self)

    def send(self, kind: Callable[..., Command], **fields: Any) -> None:  # noqa: ANN401
        self.room.request(self, kind(id=str(next(self._ids)), **fields))

    def update(self, views: Views, ack: str | None) -> None:
        if self._entries != self.table.state.entries:
            self._entries, self.note = self.table.state.entries, None
            if self._uncovered != self.on_turn:
                self._uncovered = None
        self._tell(*views.events)
        self.on_update()

    def refuse(self, refusal: RefusalError, ack: str | None) -> None:
        if isinstance(refusal, BotFailedError):
            excuse = f"{refusal.detail}. The {SUBSTITUTE} bot plays in its place."
            self.show(self.paint.words(excuse, "yellow"))
        elif refusal.code == "no_expert":
            excuse = f"The {UNDERSTUDY} bot stands in for the expert. {refusal}"
            self.show(self.paint.words(excuse, "yellow"))
        else:
            self.explain(str(refusal))

    def explain(self, cause: str) -> None:
        self.note = self.paint.words(f"{cause[0].upper()}{cause[1:]}.", "yellow")

    def _tell(self, *events: TableEvent) -> None:
        # What is printed stays in the scrollback, where the next person could read it.
        seats = self.people if len(self.people) == 1 else []
        for event in events:
            if isinstance(event, Said) and event.seat in self.people:
                self.show(narration.said(event.seat, self.typed_words, self.paint))
                continue
            if isinstance(event, Drew):
                if event.card and event.seat == self._uncovered and not seats:
                    self.note = Text.assemble("You drew ", self.paint.card(event.card), ".")
                event = seen_by(event, seats)
            if isinstance(event, Drew) and event.cause is Cause.TURN:
                self._draws.append(event)
                continue
            for line in narration.narrate(event, self.game, self.paint):
                self.show(line)


def _latest(game: GameState) -> list[Event]:
    """What has happened since the last card was played, or else since the deal."""
    history = list(game.round.history)
    plays = [place for place, event in enumerate(history) if isinstance(event, Played)]
    return history[max(plays, default=0) :]
