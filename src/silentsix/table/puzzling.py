"""Solving a puzzle. A losing card is played out to show what goes wrong, and then taken back."""

from silentsix import puzzles
from silentsix.rules import IllegalMoveError, Move, Reason
from silentsix.table import commands as c
from silentsix.table.change import Change
from silentsix.table.refusal import RefusalError, require
from silentsix.table.setup import Setup

MOST_STARS = 3


def move(change: Change, wanted: Move) -> None:
    game = change.game
    require(change.state.before_slip is None, "not_your_turn")
    try:
        game.apply(wanted, change.dealer.shuffle)
    except IllegalMoveError as error:
        if error.reason is not Reason.DOES_NOT_FIT:
            raise
        note_slip(change, str(wanted))
        change.effects.refusal = RefusalError(error.reason.value, str(error))
        return
    if wanted not in puzzles.winning_moves(game.round):
        note_slip(change, str(wanted))
        change.state.before_slip = game
    change.move(wanted)


def take_back(change: Change, _command: c.TakeBack) -> None:
    state = change.state
    require(state.before_slip, "stale")
    state.game, state.before_slip = state.before_slip, None
    state.step += 1


def note_slip(change: Change, what: str) -> None:
    """The same one twice in one place, as a double tap makes, is one."""
    slips, slip = change.setup.slips, f"{len(change.game.round.moves)} {what}"
    if slip not in slips and len(slips) < MOST_STARS - 1:
        change.set_up(slips=(*slips, slip))


def stars(setup: Setup) -> int:
    return MOST_STARS - len(setup.slips)
