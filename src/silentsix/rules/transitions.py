"""What every move does to a round.

Nothing here is changed in place, so a move that raises half-way has done nothing. The rules take
verdicts ("seat 2 talked", "seat 0 was last") and shuffles from outside, and record them.
"""

from collections.abc import Callable, Iterable

from silentsix.rules import events as ev
from silentsix.rules.cards import LAZY, SILENT, TALKATIVE, Card, Cards, mismatch
from silentsix.rules.errors import ShuffleError
from silentsix.rules.events import Cause, Event, seen_by
from silentsix.rules.moves import Draw, Last, Move, Pass, Play, Talk
from silentsix.rules.referee import check
from silentsix.rules.round import Phase, Round

STALEMATE_REBUILDS = 20

Shuffle = Callable[[Cards], Iterable[Card]]
"""Puts the given cards in a new order, top first. Called only when the pile must be rebuilt."""


def apply(state: Round, move: Move, shuffle: Shuffle) -> tuple[Round, tuple[Event, ...]]:
    """The round after `move`, and the events that it caused."""
    check(state, move)
    events: list[Event] = []
    match move:
        case Play():
            state = _play(state, move, events)
        case Draw(seat):
            state = _draw(state, seat, Cause.TURN, shuffle, events)
        case Pass(seat):
            events.append(ev.Passed(seat))
            state = state._replace(turn=_after(state, seat), has_drawn=False)
        case Talk(seat):
            events.append(ev.Talked(seat))
            if state.silent:
                state = _draw(state, seat, Cause.TALK, shuffle, events)
        case Last(seat):
            events.append(ev.RaceLost(seat))
            state = _draw(state._replace(phase=Phase.TURN), seat, Cause.RACE, shuffle, events)
    history = state.history.plus(*[seen_by(event, ()) for event in events])
    return state._replace(history=history, moves=state.moves.plus(move)), tuple(events)


def _play(state: Round, move: Play, events: list[Event]) -> Round:
    seat, card, covered = move.seat, move.card, state.top
    fit = card.fit(covered, state.color)
    assert fit is not None
    color = move.color or card.color
    hand = tuple([held for held in state.hands[seat] if held is not card])
    events.append(ev.Played(seat, card, color, fit))
    state = state._replace(
        hands=_with_hand(state, seat, hand),
        discards=(*state.discards, card),
        color=color,
        turn=_after(state, seat),
        has_drawn=False,
    )
    if not hand:
        return _end(state, events, stalemate=False)
    return _use_power(state, card, covered, events)


def _use_power(state: Round, card: Card, covered: Card, events: list[Event]) -> Round:
    if card.number == LAZY:
        events.append(ev.Skipped(state.turn))
        return state._replace(turn=_after(state, state.turn))
    if card.number == SILENT and state.rules.silence and not state.silent:
        events.append(ev.SilenceBegan())
        return state._replace(silent=True)
    if card.number == TALKATIVE:
        if state.silent:
            events.append(ev.SilenceEnded())
            state = state._replace(silent=False)
        if covered.number == TALKATIVE and state.rules.race:
            events.append(ev.RaceStarted())
            state = state._replace(phase=Phase.RACE)
    return state


def _draw(state: Round, seat: int, cause: Cause, shuffle: Shuffle, events: list[Event]) -> Round:
    if not state.has_cards_to_draw:
        events.append(ev.PenaltyWaived(seat))
        return state
    if not state.draw_pile:
        state = _rebuild(state, shuffle, events)
    card = state.draw_pile[0]
    events.append(ev.Drew(seat, card, cause))
    state = state._replace(
        hands=_with_hand(state, seat, tuple(sorted((*state.hands[seat], card)))),
        draw_pile=state.draw_pile[1:],
        has_drawn=state.has_drawn or cause is Cause.TURN,
    )
    if len(state.reshuffles) == STALEMATE_REBUILDS:
        return _end(state, events, stalemate=True)
    return state


def _rebuild(state: Round, shuffle: Shuffle, events: list[Event]) -> Round:
    spent = state.discards[:-1]
    pile = tuple(shuffle(spent))
    if fault := mismatch(pile, spent):
        raise ShuffleError(f"reshuffle {len(state.reshuffles) + 1} {fault}")
    events.append(ev.Reshuffled(tuple(sorted(pile))))
    return state._replace(
        draw_pile=pile, discards=(state.top,), reshuffles=(*state.reshuffles, pile)
    )


def _end(state: Round, events: list[Event], *, stalemate: bool) -> Round:
    fewest = min(map(len, state.hands))
    winners = tuple(seat for seat, hand in enumerate(state.hands) if len(hand) == fewest)
    events.append(ev.RoundEnded(winners, stalemate))
    return state._replace(phase=Phase.OVER, silent=False, winners=winners)


def _after(state: Round, seat: int) -> int:
    return (seat + 1) % len(state.hands)


def _with_hand(state: Round, seat: int, hand: Cards) -> tuple[Cards, ...]:
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])
