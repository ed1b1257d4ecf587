"""Acts on a typed line. Only `say` is talk, so no slip of the fingers costs a card."""

import difflib
from collections.abc import Callable

from rich.text import Text

from silentsix.rules import NotationError, Phase, Play, SilentSixError
from silentsix.table import commands as c
from silentsix.terminal import manual, narration
from silentsix.terminal.choices import UnreadableError, read_move
from silentsix.terminal.client import Client

MAX_WORDS_SHOWN = 200


class QuitError(Exception):
    """The player has asked to leave."""


def obey(client: Client, line: str) -> None:
    """Whatever cannot be done is answered in `client.note`."""
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    client.note = None
    try:
        if command := _COMMANDS.get(first.lower()):
            command(client, rest.strip())
        else:
            _carry_on(client, line.strip())
    except UnreadableError as error:
        close = difflib.get_close_matches(first[:20].lower(), [*_COMMANDS, "draw", "wild"], n=1)
        advice = f"Did you mean {close[0]}?" if close else "Type a choice, a card, or help."
        client.note = client.paint.words(f"{error}. {advice}", "yellow")
    except SilentSixError as error:
        client.explain(str(error))


def _carry_on(client: Client, line: str) -> None:
    step = client.table.state.step
    if client.game.round.phase is Phase.OVER:
        _require(not line, "the round is over: press Enter for the next")
        client.send(c.NextRound, step=step)
    elif client.is_covered:
        _require(not line, "press Enter first, to see your cards")
        client.uncover()
    elif line:
        move = read_move(line, client.game.view(_seat_on_turn(client)))
        client.send(c.Move, move=str(move), step=step)
    elif client.on_turn is not None:
        move = client.game.round.legal_moves()[0]
        _require(not isinstance(move, Play), "you can play: type a number from the list, or a card")
        client.send(c.Move, move=str(move), step=step)


def _hint(client: Client, _rest: str) -> None:
    client.send(c.Hint, seat=_seat_on_turn(client), step=client.table.state.step)


def _say(client: Client, words: str) -> None:
    _require(words, "add the words, as in: say hello")
    _require(client.showing is not None, "say is for the player whose cards are showing")
    client.typed_words = words[:MAX_WORDS_SHOWN]
    phrase, step = narration.nearest_phrase(client.typed_words), client.table.state.step
    client.send(c.Say, seat=client.showing, phrase=phrase, step=step)


def _oops(client: Client, name: str) -> None:
    names = {seat: client.paint.name(seat).plain for seat in client.people}
    named = [seat for seat, known in names.items() if known.casefold() == name.casefold()]
    seat = next(iter(named), None) if name else client.showing
    _require(seat is not None, f"type oops and who talked: {' or '.join(names.values())}")
    client.send(c.Oops, seat=seat)


def _quit(_client: Client, _rest: str) -> None:
    raise QuitError


def _showing(text: Callable[[Client], Text]) -> Callable[[Client, str], None]:
    return lambda client, _rest: client.show(text(client))


def _seat_on_turn(client: Client) -> int:
    _require(not client.is_covered, "press Enter first, to see your cards")
    if client.on_turn is None:
        raise NotationError("it is not your turn")
    return client.on_turn


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise NotationError(otherwise)


_help = _showing(lambda _: manual.what_to_type())
_scores = _showing(lambda client: narration.scores(client.game, client.paint))

_COMMANDS: dict[str, Callable[[Client, str], None]] = {
    "help": _help,
    "?": _help,
    "rules": _showing(lambda _: manual.how_to_play()),
    "scores": _scores,
    "score": _scores,
    "hint": _hint,
    "say": _say,
    "oops": _oops,
    "quit": _quit,
    "exit": _quit,
    "q": _quit,
}
