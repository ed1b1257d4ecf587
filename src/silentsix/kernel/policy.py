"""Seats that weigh each play's traits and take the best, and what they remember to do it."""

from collections.abc import Mapping

import numpy as np

from silentsix.kernel.block import SEATS, Block, Config, Pending
from silentsix.kernel.cards import (
    fits_on,
    lowest,
    of_seat,
    ranks_of,
    seat_after,
    set_seat,
    suits_of,
)
from silentsix.kernel.chance import advanced
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Lanes, Sets, Weights, dot, every, every_set, lanes_with, where
from silentsix.kernel.masks import ALL, WILDS
from silentsix.kernel.traits import Sight, Traits, look, measure

LONG_ROUND_REBUILDS = 3
WEIGHTS = (*Traits._fields, "wild")
"""Only the sign of `wild` counts: a policy plays its wilds either first or last."""
_WILD = WEIGHTS.index("wild")


def policies_of(*policies: Mapping[str, float]) -> Weights:
    """One row for each policy. Those weights that it does not name are 0."""
    rows = np.zeros((len(policies), len(WEIGHTS)), np.float32)
    for row, policy in zip(rows, policies, strict=True):
        for name, weight in policy.items():
            row[WEIGHTS.index(name)] = weight
    return rows


@inlined
def options_of(playable: Sets, weights: Weights) -> Sets:
    """The faces that a policy chooses among."""
    plain, wild = playable & ~WILDS, where(playable & WILDS, every_set(WILDS), 0)
    return where(wild, wild, plain) if weights[_WILD] > 0 else where(plain, plain, wild)


@inlined
def best_face(sight: Sight, options: Sets, weights: Weights) -> Sets:
    """The option with the highest score, and the first of equals."""
    best, best_score = lowest(options), every(-np.inf)
    if not lanes_with(options ^ best):
        return best
    outlook = look(sight)
    while lanes_with(options):
        face = lowest(options)
        score = dot(measure(sight, outlook, face), weights)
        is_better = where(face, score > best_score, 0)
        best, best_score = where(is_better, face, best), where(is_better, score, best_score)
        options ^= face
    return best


@inlined
def _sight(rounds: Block, config: Config) -> Sight:
    players = config.players
    following = seat_after(rounds.turn, players, 1)
    return Sight(
        hand=of_seat(rounds.hands, rounds.turn, players),
        discards=rounds.spent | rounds.top,
        kept=rounds.kept,
        next_size=of_seat(rounds.sizes, following, players),
        next_lacks=of_seat(rounds.lacks, following, players),
        next_lacked=of_seat(rounds.lacked, following, players),
        lacked_after_skip=of_seat(rounds.lacked, seat_after(rounds.turn, players, 2), players),
        players=players,
    )


@inlined
def choose(rounds: Block, move: Pending, config: Config, policies: Weights, thinks: bool) -> None:
    """Replace the random play where the seat has a policy.

    Weighing costs the same for one lane as for all, so unless this step `thinks`, the lanes with a
    real choice wait for one that does.
    """
    style = of_seat(rounds.styles, rounds.turn, config.players) & move.plays
    face, waits = move.face, every(0)
    for row in range(len(policies)):
        options = _options(rounds, move.options, policies[row]) & (style == row + 1)
        if thinks:
            best = best_face(_sight(rounds, config), options, policies[row])
        else:
            best = lowest(options)
            waits |= ranks_of(options ^ best) != 0
        face = where(style == row + 1, best, face)
    card = where(face & WILDS, lowest(move.options & WILDS), face)
    move.card, move.face = where(style, card, move.card), face
    rounds.forced = every_set(0)
    put_off(rounds, move, waits)


@inlined
def put_off(rounds: Block, move: Pending, waits: Lanes) -> None:
    """Waiting must leave no trace, or a round would depend on which step it started at."""
    move.plays ^= waits
    move.card &= ~waits
    rounds.choice_stream = advanced(rounds.choice_stream, waits)


@inlined
def _options(rounds: Block, playable: Sets, weights: Weights) -> Sets:
    options = options_of(playable, weights)
    is_long = rounds.rebuilds >= LONG_ROUND_REBUILDS
    if lanes_with(is_long):
        # As `bots.simple` does, to keep the wilds from circling.
        plain = playable & ~WILDS
        options = where(is_long, where(plain, plain, suits_of(rounds.face) & WILDS), options)
    return where(rounds.forced, rounds.forced, options)


@inlined
def remember_move(rounds: Block, move: Pending, config: Config) -> None:
    """Note what the whole table learns from a draw or a pass."""
    missed = fits_on(rounds.face) & move.is_stuck
    set_seat(rounds.lacked, move.seat | ~(move.is_stuck & move.draws), config.players, missed)
    # A drawn card that fits is played at once. Any other stays, and could be anything else.
    stays = (ranks_of(move.card & ~missed) != 0) & move.draws
    for seat in range(config.players):
        is_mover = move.seat == seat
        rounds.lacks[seat] = (rounds.lacks[seat] & ~(stays & is_mover)) | (missed & is_mover)


@inlined
def remember_rebuild(rounds: Block, rebuilt: Sets) -> None:
    rounds.kept = where(rebuilt, ~(rebuilt | rounds.top) & ALL, rounds.kept)
    for seat in range(SEATS):
        rounds.lacks[seat] |= rebuilt
