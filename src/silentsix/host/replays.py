"""Turns a record into frames for the replay viewer, one round at a time."""

from random import Random

from msgspec import Raw, Struct

from silentsix.bots import expert
from silentsix.bots.trained import TrainedBot
from silentsix.limits import Limits
from silentsix.rules import Move, Play, RecordError, record
from silentsix.rules.json_text import parse_json
from silentsix.rules.record import Step
from silentsix.table import RefusalError
from silentsix.table.updates import GameView
from silentsix.table.views import describe, encode, game_view

_FAULTS = {
    "empty": "it is empty",
    "newer": "is newer than",
    "too_large": "has more than",
    "all_games": "silentsix-games/",
}


class Frame(Struct):
    move: str | None
    events: list[Raw]
    game: GameView
    hands: list[list[str]]


class Replay(Struct):
    players: tuple[str, ...]
    animals: list[str]
    target: int | None
    rounds: int
    frames: list[Frame]


def _read_round(data: bytes, limits: Limits, number: int) -> tuple[list[Step], int]:
    """One round's steps, and how many rounds there are. A fault in any round is refused."""
    # A table stops talk at the limit, but lets the round be played out.
    steps, rounds, most_moves = [], 0, 2 * limits.round_moves
    try:
        for step in record.replay(data):
            rounds = step.game.round_number
            if len(step.game.round.moves) > most_moves:
                raise RecordError(f"round {rounds} has more than {most_moves} moves")
            if rounds == number:
                steps.append(step)
    except RecordError as error:
        detail = {"kind": _fault(error, data), "round": error.round, "move": error.move}
        raise RefusalError("bad_record", str(error), detail) from None
    if not steps:
        raise RefusalError("bad_record", f"it has no round {number}")
    return steps, rounds


def _fault(error: RecordError, data: bytes) -> str:
    """Its kind, for clients to word in their own language."""
    if error.round:
        return "bad_move" if error.move else "bad_deal"
    for kind, words in _FAULTS.items():
        if words in error.cause:
            return kind
    try:
        parse_json(data)
    except RecordError:
        return "not_json"
    return "not_a_record"


def replay_round(data: bytes, limits: Limits, number: int) -> bytes:
    steps, rounds = _read_round(data, limits, number)
    game = steps[0].game
    frames = [_frame(step) for step in steps]
    return encode(Replay(game.players, _animals(data), game.rules.target, rounds, frames))


def _animals(data: bytes) -> list[str]:
    """Those that the page noted when it saved the game. They are no part of the rules."""
    match parse_json(data):
        case {"animals": [*animals]} if all(isinstance(a, str) and a.isalpha() for a in animals):
            return animals
    return []


def chances_at(data: bytes, limits: Limits, number: int, moves_made: int) -> bytes:
    """Each choice of the seat on turn, best first, judged from what that seat could know."""
    steps, _ = _read_round(data, limits, number)
    if moves_made >= len(steps):
        raise RefusalError("bad_record", f"round {number} has no move {moves_made}")
    game = steps[moves_made].game
    view = game.view(game.round.turn)
    try:
        chances = expert.chances(view, Random(moves_made))
    except expert.KernelUnavailableError:
        chances = TrainedBot().chances(view)
    # Wilds are all alike, so each colour is listed once: with the wild that was played, if one was.
    made = steps[moves_made + 1].move if moves_made + 1 < len(steps) else None
    distinct = {_choice(move): move for move in sorted(chances, key=lambda move: move == made)}
    ranked = sorted(distinct.values(), key=lambda move: -chances[move])
    return encode([{"move": str(move), "chance": round(chances[move], 3)} for move in ranked])


def _choice(move: Move) -> object:
    return move.color if isinstance(move, Play) and move.color else move


def _frame(step: Step) -> Frame:
    return Frame(
        move=str(step.move) if step.move else None,
        events=[describe(event) for event in step.events],
        game=game_view(step.game, number=1),
        hands=[[str(card) for card in hand] for hand in step.game.round.hands],
    )
