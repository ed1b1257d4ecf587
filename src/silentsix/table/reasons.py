"""Why a move is a good one, in a way that a child can check. It has only the seat's own view."""

from collections import Counter

from msgspec import Struct

from silentsix.rules import Color, Draw, Move, Play, View
from silentsix.rules import events as ev
from silentsix.rules.cards import LAZY, without
from silentsix.rules.round import seat_after


class Why(Struct, frozen=True, omit_defaults=True):
    kind: str
    seat: int | None = None
    color: Color | None = None


def why(view: View, move: Move) -> Why | None:
    """The most telling reason that is true, if any is."""
    if not isinstance(move, Play):
        return Why("none_fits") if isinstance(move, Draw) else None
    card, rest = move.card, without(view.hand, move.card)
    color, players = move.color or card.color, len(view.hand_sizes)
    following, others = seat_after(view.seat, players), without(view.playable, card)
    held = Counter(each.color for each in rest if not each.is_wild)
    if not rest:
        return Why("goes_out")
    if not others and not card.is_wild:
        return Why("only_one")
    if card.number == LAZY:
        return Why("again") if players == 2 else Why("skips", following)
    if color == _lacking(view, following):
        return Why("had_none", following, color)
    if any(each.is_wild for each in others) and not card.is_wild:
        return Why("keep_wild")
    if view.rules.target and others and all(card.points > each.points for each in others):
        return Why("costly")
    if held[color] > 1 and held[color] == max(held.values()):
        return Why("plenty", color=color)
    return Why("have_color", color=color) if card.is_wild and held[color] else None


def _lacking(view: View, seat: int) -> Color | None:
    """The colour on which a seat last had nothing to play, unless it may have one since."""
    lacking = in_force = None
    for event in view.history:
        match event:
            case ev.Dealt(starter=starter):
                in_force = starter.color
            case ev.Played(color=color):
                in_force = color
            case ev.Drew(drawer, _, cause) if drawer == seat:
                lacking = in_force if cause is ev.Cause.TURN else None
            case ev.Passed(passer) if passer == seat:
                lacking = in_force
    return lacking
