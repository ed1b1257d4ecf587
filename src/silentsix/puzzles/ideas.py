"""What it means for a puzzle to be won by an idea."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from silentsix.puzzles.position import CHILD, Position, plays
from silentsix.puzzles.solver import WON, best_plays, outcome
from silentsix.rules import Fit, Play


class Turn(NamedTuple):
    """A winning play of the child's, and the plays that would have thrown the win away."""

    before: Position
    play: Play
    after: Position
    wrong: dict[Play, Position]

    def fit(self, play: Play) -> Fit | None:
        return play.card.fit(self.before.top, self.before.top.color)


Line = tuple[Turn, ...]


def solutions(position: Position) -> Iterator[Line]:
    """Every way to win against the best defence."""
    options = plays(position)
    if not position.child:
        yield ()
    elif position.turn != CHILD:
        for play in best_plays(position):
            yield from solutions(options[play])
    else:
        wrong = {play: after for play, after in options.items() if outcome(after) != WON}
        for play, after in options.items():
            if play not in wrong:
                turn = Turn(position, play, after, wrong)
                yield from ((turn, *rest) for rest in solutions(after))


def is_won_by(idea: str, line: Line) -> bool:
    """Whether the idea decides half of the turns where one can go wrong, or else the first turn."""
    if idea == "color":
        return all(turn.fit(turn.play) is Fit.COLOR for turn in line)
    if idea == "wild_last" and not line[-1].play.card.is_wild:
        return False
    choices = [turn for turn in line if turn.wrong] or line[:1]
    return sum(map(_DECIDES[idea], choices)) >= len(choices) / 2


def _only_by(fit: Fit) -> Callable[[Turn], bool]:
    return lambda turn: turn.fit(turn.play) is fit and fit not in map(turn.fit, turn.wrong)


def _goes_again(turn: Turn) -> bool:
    return turn.after.turn == CHILD


def _keeps_the_wild(turn: Turn) -> bool:
    return not turn.play.color and any(play.color for play in turn.wrong)


def _names_the_one_color(turn: Turn) -> bool:
    return sum(play.card is turn.play.card for play in turn.wrong) == 3


def _blocks(turn: Turn) -> bool:
    return bool(turn.wrong) and all(map(_opponent_goes_out, turn.wrong.values()))


def _opponent_goes_out(position: Position) -> bool:
    following = [plays(position)[play] for play in best_plays(position)]
    return all(map(_opponent_goes_out, following)) if following else not position.opponent


def _forces(turn: Turn) -> bool:
    """The opponent has one reply, and the child goes on with a card that did not fit before it."""
    replies, top = [*plays(turn.after).values()], turn.after.top
    if turn.after.turn == CHILD or len(replies) != 1 or replies[0].turn != CHILD:
        return False
    needed = (play for play, after in plays(replies[0]).items() if outcome(after) == WON)
    return not any(play.card.fit(top, top.color) for play in needed)


_DECIDES = {
    "number": _only_by(Fit.NUMBER),
    "pair": _only_by(Fit.PAIR),
    "eights": _goes_again,
    "wild_last": _keeps_the_wild,
    "name_color": _names_the_one_color,
    "block": _blocks,
    "force": _forces,
}
IDEAS = ("color", *_DECIDES)
