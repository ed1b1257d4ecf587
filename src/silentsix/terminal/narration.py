"""The lines that stay on the screen: what everybody at the table saw and heard."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from silentsix.rules import GameState
from silentsix.rules import events as ev
from silentsix.table import events as table_ev
from silentsix.table.events import RaceTime, TableEvent
from silentsix.table.setup import Seat
from silentsix.terminal.painting import Painter
from silentsix.terminal.phrases import WORDS
from silentsix.terminal.telling import hands, house_rules, tell

_FAILED_CALLS = {"too_soon": "too soon", "no_call": "no call"}


def welcome(game: GameState, seats: Sequence[Seat], paint: Painter) -> Iterator[Text]:
    players = Text(", ").join(
        Text.assemble(paint.name(number), f" ({seat.bot} bot)" if seat.bot else "")
        for number, seat in enumerate(seats)
    )
    target = game.rules.target
    yield Text.assemble(("Silent Six: ", "bold"), players, ".")
    goal = f"The lowest score wins once anyone has {target}." if target else "First out wins."
    yield Text(f"{goal}{house_rules(game.rules)}")
    yield Text("Type help to see what you can type.", "dim")


def narrate(event: TableEvent, game: GameState, paint: Painter) -> Iterator[Text]:
    """One event, which `game` already includes. A secret must have been taken out of it."""
    match event:
        case table_ev.Said(seat, phrase):
            yield said(seat, WORDS[phrase], paint)
        case table_ev.RaceDecided(times, by_lot):
            calls = Text(", ").join(_call(time, paint) for time in times)
            yield Text.assemble(calls, ". The tie was drawn by lot." if by_lot else ".")
        case table_ev.ReportLapsed() | table_ev.TimeRanOut() | ev.Talked():
            pass
        case ev.RaceStarted():
            yield Text('A 10 on a 10! The last to call "Talkative 10!" draws.', "cyan")
        case ev.Dealt():
            yield Text(f"\nRound {game.round_number}" if game.rules.target else "", "bold")
            yield tell(event, paint)
        case ev.RoundEnded():
            yield Text.assemble("\n", tell(event, paint))
            yield from hands(game, paint, scored=game.rules.target is not None)
        case ev.GameEnded():
            # Without a target the round is the game, and its winner has just been named.
            if game.rules.target:
                yield Text.assemble("\n", tell(event, paint))
        case _:
            yield tell(event, paint)


def said(seat: int, words: str, paint: Painter) -> Text:
    return Text.assemble(paint.name(seat), ": ", paint.words(f'"{words}"', "italic"))


def scores(game: GameState, paint: Painter) -> Text:
    if game.rules.target is None:
        return Text("This game has no scores: the first out wins. For those, use --target 100.")
    totals = Text(", ").join(
        Text.assemble(paint.name(seat), f" {score}") for seat, score in enumerate(game.scores)
    )
    return Text.assemble(f"Scores, playing to {game.rules.target}: ", totals, ".")


def _call(time: RaceTime, paint: Painter) -> Text:
    result = _FAILED_CALLS[time.outcome] if time.ms is None else f"{time.ms / 1000:.3f} s"
    return Text.assemble(paint.name(time.seat), f" {result}")
