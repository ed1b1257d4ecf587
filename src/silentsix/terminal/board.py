"""The table as it stands, for whoever is at the keyboard."""

from collections.abc import Iterator

from rich.text import Text

from silentsix.rules import Phase, Play, View
from silentsix.terminal.choices import choices
from silentsix.terminal.client import Client
from silentsix.terminal.painting import Painter


def board(client: Client, width: int) -> Iterator[Text]:
    game, paint, seat = client.game, client.paint, client.showing
    if game.round.phase is Phase.OVER:
        return
    view = game.view(game.round.turn if seat is None else seat)
    yield Text.assemble(
        "On top: ",
        paint.move(Play(0, view.top, view.color if view.top.is_wild else None)),
        ("   Shh! No talking.", "bold cyan") if view.silent else "",
    )
    counts = [
        Text.assemble(paint.name(other), f" {size}")
        for other, size in enumerate(view.hand_sizes)
        if other != seat
    ]
    yield Text.assemble("Cards: ", Text(", ").join(counts), f", pile {view.draw_pile_size}")
    if seat is not None:
        whose = "Your" if len(client.people) == 1 else Text.assemble(paint.name(seat), "'s")
        yield Text.assemble(whose, " hand: ", paint.hand(view.hand))
        yield from _numbered(view, paint, width)


def prompt(client: Client) -> Text:
    now, paint = client.game.round, client.paint
    if now.phase is Phase.OVER:
        return Text("Press Enter for the next round > ")
    if client.is_covered:
        return Text.assemble("Pass the keyboard to ", paint.name(now.turn), ", then press Enter > ")
    if client.on_turn is None:
        return Text.assemble(paint.name(now.turn), " is playing > ", style="dim")
    return Text("Your turn > ", "bold")


def _numbered(view: View, paint: Painter, width: int) -> Iterator[Text]:
    """As many choices a line as fit."""
    line = Text()
    for number, move in enumerate(choices(view), 1):
        choice = Text.assemble(f"  {number}) ", paint.move(move))
        if not isinstance(move, Play):
            choice.append(" (nothing fits; Enter will do)", "dim")
        if line and line.cell_len + choice.cell_len > width:
            yield line
            line = Text()
        line += choice
    if line:
        yield line
