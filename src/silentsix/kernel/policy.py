"""Seats that weigh each play's traits and take the best, and what they remember to do it."""

from collections.abc import Mapping

import numpy as np

from silentsix.kernel.block import STYLE_BITS, Block, House, Pending
from silentsix.kernel.cards import lowest, of_seat, suit_start, with_seat, wrapped
from silentsix.kernel.chance import STRIDE
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Floats, Lanes, count, dot, every, lanes_with, where
from silentsix.kernel.masks import ALL, WILDS
from silentsix.kernel.traits import Sight, Traits, look, measure

LONG_ROUND_REBUILDS = 3
WEIGHTS = (*Traits._fields, "wild")
"""Only the sign of `wild` counts: a policy plays its wilds either first or last."""
_WILD = WEIGHTS.index("wild")


def policies_of(*policies: Mapping[str, float]) -> Floats:
    """One row for each policy. Those weights that it does not name are 0."""
    rows = np.zeros((len(policies), len(WEIGHTS)))
    for row, policy in zip(rows, policies, strict=True):
        for name, weight in policy.items():
            row[WEIGHTS.index(name)] = weight
    return rows


@inlined
def options_of(playable: Lanes, weights: Floats) -> Lanes:
    """The faces that a policy chooses among."""
    plain, wild = playable & ~WILDS, where(playable & WILDS, WILDS, 0)
    return where(wild, wild, plain) if weights[_WILD] > 0 else where(plain, plain, wild)


@inlined
def best_face(sight: Sight, options: Lanes, weights: Floats) -> Lanes:
    """The option with the highest score, and the first of equals."""
    best, best_score = lowest(options), every(-np.inf)
    if not lanes_with(options & (options - 1)):
        return best
    outlook = look(sight)
    while lanes_with(options):
        face = lowest(options)
        score = dot(measure(sight, outlook, face), weights)
        is_better = where(options, score > best_score, 0)
        best, best_score = where(is_better, face, best), where(is_better, score, best_score)
        options &= options - 1
    return best


@inlined
def _sight(rounds: Block, house: House) -> Sight:
    following = wrapped(rounds.turn + 1, house.players)
    return Sight(
        hand=of_seat(rounds.hands, rounds.turn),
        discards=rounds.spent | rounds.top,
        kept=rounds.kept,
        next_size=count(of_seat(rounds.hands, following)),
        next_lacks=of_seat(rounds.lacks, following),
        next_lacked=of_seat(rounds.lacked, following),
        lacked_after_skip=of_seat(rounds.lacked, wrapped(following + 1, house.players)),
        players=house.players,
    )


@inlined
def choose(rounds: Block, move: Pending, house: House, policies: Floats, thinks: bool) -> None:
    """Replace the random play where the seat has a policy.

    Weighing costs the same for one lane as for all, so unless this step `thinks`, the lanes with a
    real choice wait for one that does.
    """
    playable, face = move.playable, move.face
    style = (rounds.styles >> (rounds.turn * STYLE_BITS)) & ((1 << STYLE_BITS) - 1)
    plain, wilds = playable & ~WILDS, playable & WILDS
    # As `bots.heuristic` does, to keep the wilds from circling.
    steady = where(plain, plain, where(wilds, 1 << suit_start(rounds.face), 0))
    is_long = rounds.rebuilds >= LONG_ROUND_REBUILDS
    waits = every(0)
    for row in range(len(policies)):
        options = where(is_long, steady, options_of(playable, policies[row]))
        options = where(rounds.forced, rounds.forced, options) & (style == row + 1)
        if thinks:
            best = best_face(_sight(rounds, house), options, policies[row])
        else:
            best = lowest(options)
            waits |= options & (options - 1)
        face = where(options, best, face)
    card = where((1 << face) & WILDS, wilds & ~(wilds - 1), playable & (1 << face))
    move.played, move.face = where(waits, 0, where(style, card, move.played)), face
    rounds.forced = every(0)
    # Waiting must leave no trace, or a round would depend on which step it started at.
    rounds.choice_stream -= where(waits, STRIDE, 0)


@inlined
def remember(rounds: Block, move: Pending) -> None:
    """Note what the whole table learns from a move."""
    seat, missed, drawn, rebuilt = move.seat, move.missed, move.drawn, move.rebuilt
    rounds.kept = where(rebuilt, ALL & ~(rebuilt | rounds.top), rounds.kept)
    rounds.lacked = with_seat(rounds.lacked, where(where(missed, drawn, 0), seat, -1), missed)
    lacks = rounds.lacks
    lacks = (lacks[0] | rebuilt, lacks[1] | rebuilt, lacks[2] | rebuilt, lacks[3] | rebuilt)
    # A drawn card that fits is played at once. Any other stays, and could be anything else.
    stays = drawn & ~missed
    rounds.lacks = with_seat(lacks, seat, where(stays, missed, of_seat(lacks, seat) | missed))
