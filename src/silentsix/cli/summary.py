"""`silentsix replay --json`: the state after a record's last move, for programs."""

import json

from silentsix.cli.record_file import complaint, read_record
from silentsix.rules import GameState, Phase, RecordError, record


def print_summaries(files: list[str]) -> bool:
    """Print one line a file, and return whether all of them replayed."""
    all_good = True
    for file in files:
        try:
            line = summary(record.loads(read_record(file)))
        except RecordError as error:
            line, all_good = _failure(file, error), False
        print(json.dumps(line), flush=True)
    return all_good


def summary(game: GameState) -> dict[str, object]:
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


def _failure(file: str, error: RecordError) -> dict[str, object]:
    place = {} if error.round is None else {"round": error.round, "move": error.move}
    return {"error": {"message": complaint(file, error), **place}}
