"""Turns events, hands and house rules into sentences.

They are in the past tense, where "You" takes the same verb as a name.
"""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from silentsix.rules import Event, Fit, GameState, Rules
from silentsix.rules import events as ev
from silentsix.rules.cards import points
from silentsix.rules.house import in_words
from silentsix.rules.transitions import STALEMATE_REBUILDS
from silentsix.terminal.painting import Painter, listed

LONE_NAME = "You"
"""Of a person who has given no name."""

_NEWS: dict[type[Event], str] = {
    ev.SilenceBegan: "Shh! Silent 6: no talking.",
    ev.SilenceEnded: "Talkative 10: the silence ended.",
    ev.RaceStarted: 'A 10 on a 10: everyone raced to call "Talkative 10!"',
}
_DEEDS: dict[type[Event], str] = {
    ev.Passed: " could not play, and passed.",
    ev.Skipped: " missed a turn.",
    ev.Talked: " talked.",
    ev.RaceLost: " called last.",
    ev.PenaltyWaived: " got off: no card was left to draw.",
}
_WHY_DRAWN = {
    ev.Cause.TURN: ".",
    ev.Cause.TALK: " for breaking the silence.",
    ev.Cause.RACE: " for losing the race.",
}


def tell_all(events: Iterable[Event], paint: Painter) -> Text:
    return Text(" ").join(tell(event, paint) for event in events)


def tell(event: Event, paint: Painter) -> Text:
    """One event in words. A card that `seen_by` has hidden is just "a card"."""
    match event:
        case ev.Dealt():
            return _dealt(event, paint)
        case ev.Played():
            return _played(event, paint)
        case ev.Drew(seat, card, cause):
            drawn = paint.card(card) if card else "a card"
            return Text.assemble(paint.name(seat), " drew ", drawn, _WHY_DRAWN[cause])
        case ev.Reshuffled(cards):
            return Text(f"The discards became a new draw pile of {len(cards)}.")
        case ev.SilenceBegan() | ev.SilenceEnded() | ev.RaceStarted():
            return Text(_NEWS[type(event)], "cyan")
        case ev.RoundEnded():
            return _round_ended(event, paint)
        case ev.GameEnded(winners):
            return _won(winners, "the game!", paint)
        case _:
            return Text.assemble(paint.name(event.seat), _DEEDS[type(event)])


def tell_draws(draws: Sequence[ev.Drew], paint: Painter) -> Text:
    """Cards that one seat drew one after another on its turn."""
    if len(draws) == 1:
        return tell(draws[0], paint)
    faces = [paint.card(draw.card) for draw in draws if draw.card]
    drawn = listed(faces) if faces else f"{len(draws)} cards"
    return Text.assemble(paint.name(draws[0].seat), " drew ", drawn, ".")


def hands(game: GameState, paint: Painter, *, scored: bool = False) -> Iterator[Text]:
    names = [paint.name(seat) for seat in range(len(game.players))]
    width = max(name.cell_len for name in names)
    for name, hand, total in zip(names, game.round.hands, game.scores, strict=True):
        yield Text.assemble(
            "  ",
            name,
            " " * (width - name.cell_len + 2),
            f"{points(hand):+4} = {total:<4} " if scored else "",
            paint.hand(hand) if hand else ("no cards", "dim"),
        )


def house_rules(rules: Rules) -> str:
    """A sentence to follow another, or nothing if the rules are the usual ones."""
    house = ", ".join(in_words(rules))
    return f" House rules: {house}." if house else ""


def _dealt(event: ev.Dealt, paint: Painter) -> Text:
    count, first = len(event.buried), paint.name(event.first)
    wilds = "A Wild 1" if count == 1 else f"{count} Wild 1s"
    return Text.assemble(
        f"Everyone got {event.hand_size} cards. ",
        f"{wilds} turned up and went back into the pile. " if count else "",
        "The starter was ",
        paint.card(event.starter),
        ", and ",
        "you" if first.plain == LONE_NAME else first,
        " went first.",
    )


def _played(event: ev.Played, paint: Painter) -> Text:
    play = Text.assemble(paint.name(event.seat), " played ", paint.card(event.card))
    if event.fit is Fit.WILD:
        return Text.assemble(play, " and named ", paint.color(event.color), ".")
    if event.fit is Fit.PAIR:
        return Text.assemble(play, " on the 11." if event.card.number == 7 else " on the 7.")
    return Text.assemble(play, ".")


def _round_ended(event: ev.RoundEnded, paint: Painter) -> Text:
    if not event.stalemate:
        return Text.assemble(paint.names(event.winners), " went out and won the round.")
    return Text.assemble(
        f"Stalemate: the pile had been rebuilt {STALEMATE_REBUILDS} times. ",
        _won(event.winners, "the round with the fewest cards.", paint),
    )


def _won(winners: tuple[int, ...], what: str, paint: Painter) -> Text:
    verb = "won" if len(winners) == 1 else "shared"
    return Text.assemble(paint.names(winners), f" {verb} {what}")
