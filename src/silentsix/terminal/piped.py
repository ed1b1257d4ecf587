"""Plays a line at a time, for pipes and plain terminals. Its clock skips every pause."""

from collections.abc import Iterator

from silentsix.rules import Phase
from silentsix.table import Wake
from silentsix.terminal.board import board
from silentsix.terminal.client import Client
from silentsix.terminal.orders import QuitError, obey
from silentsix.terminal.thinking import WARMING_UP, Thinker

SECONDS_A_LINE = 10.0
"""Long enough that the table never takes two lines for one slip."""


def play_piped(
    client: Client, thinker: Thinker, lines: Iterator[str], width: int, *, echo: bool
) -> None:
    """Returns when the game is over. Raises `QuitError` if the lines end before that."""
    now, drawn_for = 0.0, None
    client.join(now)
    while not client.game.is_over:
        deadline = client.table.next_deadline()
        if client.unanswered:
            _think(client, thinker, now)
        elif client.game.round.phase is Phase.RACE:
            client.draw_lots(now)
        elif deadline is not None:
            now = max(now, deadline)
            client.handle(Wake(), now)
        elif client.game.round.phase is Phase.OVER:
            obey(client, "", now)
        else:
            client.uncover()
            _ask(client, width, with_board=client.game is not drawn_for)
            drawn_for = client.game
            if (line := next(lines, None)) is None:
                raise QuitError
            if echo:
                client.show(client.paint.words(f"> {line.strip()[:200]}"))
            now += SECONDS_A_LINE
            obey(client, line, now)


def _think(client: Client, thinker: Thinker, now: float) -> None:
    think = client.unanswered.pop(0)
    if thinker.must_load_for(think):
        client.show(client.paint.words(WARMING_UP, "dim"))
    thought = thinker.answer(think)
    client.take_answer(think, thought, thinker.expert_trouble, now)


def _ask(client: Client, width: int, *, with_board: bool) -> None:
    if with_board:
        client.show(client.paint.words(""))
        for line in board(client, width):
            client.show(line)
    if reply := client.note or client.hint:
        client.show(reply)
