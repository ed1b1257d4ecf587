"""Lays out a recorded game for a person to read."""

from collections.abc import Iterator
from itertools import chain

from rich.console import Console
from rich.text import Text

from silentsix.rules import GameState, Phase, record
from silentsix.rules.events import GameEnded, RoundEnded
from silentsix.terminal.narration import hands, house_rules, tell, tell_all
from silentsix.terminal.painting import Painter
from silentsix.terminal.safe_text import encoding_of, safe

_MARGIN = 6
"""Room for a move's number."""


def transcript(file: str, data: bytes, console: Console) -> Iterator[Text]:
    """The game as far as its first fault, which raises `RecordError`."""
    steps = record.replay(data)
    game = (first := next(steps)).game
    paint = Painter(game.players, encoding_of(console))
    yield Text.assemble("\n", (safe(file, encoding_of(console)), "bold underline"))
    yield _introduction(game, paint)
    for step in chain([first], steps):
        game = step.game
        if step.move is None:
            yield Text(f"\nRound {game.round_number}", "bold")
        number = str(len(game.round.moves) or "")
        for paragraph in _paragraphs(step, paint):
            yield _hanging(number, paragraph, console)
            number = ""
    if not game.is_over:
        for paragraph in _where_it_stops(game, paint):
            yield _hanging("", paragraph, console)


def _introduction(game: GameState, paint: Painter) -> Text:
    rules = game.rules
    return Text.assemble(
        paint.names(range(len(game.players))),
        f" played to {rules.target}, lowest score wins." if rules.target else " played one round.",
        house_rules(rules),
    )


def _paragraphs(step: record.Step, paint: Painter) -> Iterator[Text]:
    game = step.game
    yield tell_all((e for e in step.events if not isinstance(e, RoundEnded | GameEnded)), paint)
    if step.move is None:
        yield from hands(game, paint)
        yield Text()
    for event in step.events:
        if isinstance(event, RoundEnded):
            yield Text()
            yield tell(event, paint)
            yield from hands(game, paint, scored=game.rules.target is not None)
        # Without a target the round is the game, and its winner has just been named.
        elif isinstance(event, GameEnded) and game.rules.target:
            yield Text()
            yield tell(event, paint)


def _where_it_stops(game: GameState, paint: Painter) -> Iterator[Text]:
    state = game.round
    yield Text()
    if state.phase is Phase.OVER:
        yield Text(f"The record stops before round {game.round_number + 1}.")
        return
    yield Text.assemble(
        "The record stops here",
        " in a race" if state.phase is Phase.RACE else "",
        " in silence" if state.silent else "",
        ", with ",
        paint.name(state.turn),
        " next to play on ",
        paint.card(state.top),
        Text.assemble(" as ", paint.color(state.color)) if state.top.is_wild else "",
        ".",
    )
    yield from hands(game, paint)


def _hanging(number: str, paragraph: Text, console: Console) -> Text:
    """The paragraph beside its move number. It is wrapped only for a terminal, so grep works."""
    if not paragraph:
        return paragraph
    width = max(console.width - _MARGIN, 20)
    if paragraph.cell_len > width and console.is_terminal:
        lines = paragraph.wrap(console, width)
        for line in lines:
            line.rstrip()
        paragraph = Text("\n" + " " * _MARGIN).join(lines)
    return Text.assemble((number.rjust(_MARGIN - 2), "dim"), "  ", paragraph)
