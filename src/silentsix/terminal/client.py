"""The terminal's place at a table: sends it messages, saves, and tells what happened.

Pace, talk and races are the table's. Whoever drives the client supplies the time and the thinking.
"""

import itertools
from collections.abc import Callable
from typing import Any

from rich.text import Text

from silentsix.bots import EXPERT, UNDERSTUDY
from silentsix.rules import GameState, Last, Phase
from silentsix.rules.events import Cause, Drew, Event, Played, seen_by
from silentsix.table import Arrived, Dealer, Message, Request, Table, Think, Thought, hints
from silentsix.table.commands import Command
from silentsix.table.events import Said, TableEvent
from silentsix.terminal import narration
from silentsix.terminal.lineup import KEYBOARD, table_at
from silentsix.terminal.painting import Painter
from silentsix.terminal.telling import tell_draws


class Client:
    def __init__(
        self,
        table: Table,
        dealer: Dealer,
        encoding: str,
        show: Callable[[Text], None],
        save: Callable[[Table], str | None],
    ) -> None:
        self.table = table
        self.paint = Painter(self.game.players, encoding)
        self.people = table.state.setup.seats_of(KEYBOARD)
        self.note: Text | None = None
        """A reply for whoever is at the keyboard. It may give their cards away."""
        self.unanswered: list[Think] = []
        self.typed_words = ""
        """What the person whose `Say` is on its way really typed."""
        self._print = show
        self._draws: list[Drew] = []
        self._dealer = dealer
        self._save = save
        self._ids = itertools.count()
        self._uncovered: int | None = None
        self._has_excused_the_expert = False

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
        return tell_draws(self._draws, self.paint) if self._draws else None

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

    def join(self, now: float) -> None:
        game = self.game
        for line in narration.welcome(game, self.table.state.setup.seats, self.paint):
            self.show(line)
        if game.round.moves and game.rules.target:
            self.show(narration.scores(game, self.paint))
        self._tell(*_latest(game))
        self.handle(Arrived(KEYBOARD), now)

    def send(self, kind: Callable[..., Command], now: float, **fields: Any) -> None:  # noqa: ANN401
        """Raises `RefusalError`, and then nothing has changed."""
        self.handle(Request(KEYBOARD, kind(id=str(next(self._ids)), **fields)), now)

    def handle(self, message: Message, now: float) -> None:
        effects = self.table.handle(message, now)
        if effects.entries:
            self._moved()
        self._tell(*effects.events)
        self.unanswered += effects.thinking

    def take_answer(self, think: Think, thought: Thought, trouble: str | None, now: float) -> None:
        """`trouble` is why the expert cannot run, if it cannot."""
        self.handle(thought, now)
        if trouble and think.is_hint:
            self.note = self.paint.words(f"There are no hints. {trouble}", "yellow")
        elif trouble and think.bot == EXPERT and not self._has_excused_the_expert:
            self._has_excused_the_expert = True
            excuse = f"The {UNDERSTUDY} bot plays for the expert. {trouble}"
            self.show(self.paint.words(excuse, "yellow"))

    def draw_lots(self, now: float) -> None:
        """Decide a race that cannot be timed. A table takes only calls, so it is set up anew."""
        setup = self.table.state.setup
        loser = Last(self._dealer.whims.randrange(len(setup.seats)))
        game, events = self.game.apply(loser, self._dealer.shuffle)
        lineup = [seat.bot for seat in setup.seats]
        self.table = table_at(game, lineup, setup.settings.pace, self._dealer)
        self._moved()
        self.show(Text("With no keyboard to time, the race is drawn by lot."))
        self._tell(*events)
        self.handle(Arrived(KEYBOARD), now)

    def _moved(self) -> None:
        if news := self._save(self.table):
            self.show(self.paint.words(news, "red"))
        self.note = None
        if self._uncovered != self.on_turn:
            self._uncovered = None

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
