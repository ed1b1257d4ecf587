"""`silentsix replay`, and reading a record from disk."""

import json
from pathlib import Path
from typing import Annotated

import typer

from silentsix.files import cause
from silentsix.rules import GameState, Phase, RecordError
from silentsix.rules.json_text import MAX_BYTES
from silentsix.terminal.safe_text import encoding_of, safe


def replay(
    # Plain strings: Typer would refuse the whole command over one path that it cannot read.
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Game records.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each file's final state as one line of JSON.")
    ] = False,
) -> None:
    """Tell recorded games move by move, and check every move."""
    tell = _print_summary if as_json else _print_transcript
    # A list, so that every file is told whatever is wrong with one before it.
    if not all([*map(tell, files)]):
        raise typer.Exit(1)


def read_record(file: str) -> bytes:
    """The file's bytes, or enough of them to show that it is too large. Raises `RecordError`."""
    if not file:
        raise RecordError("a file name cannot be empty")
    path = Path(file)
    try:
        # Asked first, because Windows reports opening a folder as a lack of permission.
        if path.is_dir():
            raise RecordError("it is a folder: name the record files inside it")
        with path.open("rb") as stream:
            # A pipe or a device has no size to ask for, and may never end.
            return stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise RecordError("there is no such file") from None
    except OSError as error:
        raise RecordError(f"it cannot be read: {cause(error)}") from None


def complaint(file: str, error: RecordError) -> str:
    """One line naming the file, the place and the cause."""
    return safe(f"{file or repr(file)}: {error}")


def _print_transcript(file: str) -> bool:
    from rich.console import Console

    from silentsix.terminal.transcript import transcript

    console, errors = Console(), Console(stderr=True, markup=False, highlight=False, emoji=False)
    try:
        for line in transcript(file, read_record(file), console):
            console.print(line, soft_wrap=True)
    except RecordError as error:
        errors.print(safe(complaint(file, error), encoding_of(errors)), style="red", soft_wrap=True)
        return False
    return True


def _print_summary(file: str) -> bool:
    from silentsix.rules import record

    try:
        line = _summary(record.loads(read_record(file)))
    except RecordError as error:
        place = {} if error.round is None else {"round": error.round, "move": error.move}
        line = {"error": {"message": complaint(file, error), **place}}
    print(json.dumps(line), flush=True)
    return "error" not in line


def _summary(game: GameState) -> dict[str, object]:
    state = game.round
    return {
        "round": game.round_number,
        "hands": [[str(card) for card in hand] for hand in state.hands],
        "draw_pile": [str(card) for card in state.draw_pile],
        "discard_pile": [str(card) for card in state.discards],
        "color": state.color,
        "turn": None if state.phase is Phase.OVER else state.turn,
        "silent": state.silent,
        "racing": state.phase is Phase.RACE,
        "legal": sorted(str(move) for move in state.legal_moves()),
        "round_winners": state.winners,
        "scores": game.scores,
        "winners": game.winners,
    }
