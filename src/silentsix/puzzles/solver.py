"""Who wins with both hands open, and the best play for either side."""

from silentsix.puzzles.position import CHILD, OPPONENT, Position, plays, remembered
from silentsix.rules import Move, Play, Round

LOST, UNCLEAR, WON = -1, 0, 1


def winning_moves(state: Round) -> tuple[Move, ...]:
    """The child's moves that keep a sure win, quickest first. Empty when it is not their turn."""
    position = Position.of(state)
    if position.turn != CHILD or outcome(position) != WON:
        return ()
    return tuple(sorted(_holding(position), key=lambda play: _rank(position, play)))


def best_move(state: Round) -> Move | None:
    """For the seat on turn. `None` if the round is over, or needs a draw or a race."""
    return next(iter(best_plays(Position.of(state))), None)


@remembered
def outcome(position: Position) -> int:
    """The child has won by going out, and lost if they must draw or the opponent goes out.

    A race, or a draw by the opponent, leaves it to chance.
    """
    options = plays(position)
    if not position.child:
        return WON
    if not options:
        return LOST if position.turn == CHILD or not position.opponent else UNCLEAR
    wanted = WON if position.turn == CHILD else LOST
    otherwise = -wanted
    for after in options.values():
        result = outcome(after)
        if result == wanted:
            return wanted
        if result == UNCLEAR:
            otherwise = UNCLEAR
    return otherwise


@remembered
def length(position: Position) -> int:
    """The cards still to be laid, if the winner hurries and the loser holds out."""
    lengths = [1 + length(after) for after in _holding(position).values()]
    return (max if _is_losing(position) else min)(lengths, default=0)


@remembered
def luck(position: Position) -> float:
    """The chance that a child who picks evenly among cards, then colours, beats any defence."""
    if outcome(position) != WON:
        return 0
    options = plays(position)
    if position.turn != CHILD:
        return min(map(luck, options.values()), default=1)
    chances = (luck(after) / (4 if play.color else 1) for play, after in options.items())
    # Rounded, so that equal chances tie in whatever order they were added up.
    return round(sum(chances) / len({play.card for play in options}), 9)


@remembered
def best_plays(position: Position) -> tuple[Play, ...]:
    """All that are equally good, so that what is proved of a puzzle holds in any colours."""
    ranks = {play: _rank(position, play) for play in _holding(position)}
    return tuple(play for play, rank in ranks.items() if rank == min(ranks.values()))


def _holding(position: Position) -> dict[Play, Position]:
    """The plays that give nothing away."""
    result = outcome(position)
    return {play: after for play, after in plays(position).items() if outcome(after) == result}


def _is_losing(position: Position) -> bool:
    return outcome(position) == (WON if position.turn == OPPONENT else LOST)


def _rank(position: Position, play: Play) -> tuple[float, ...]:
    """Lowest is best. Other things equal, one keeps a wild, and plays to one's longest colour."""
    after = plays(position)[play]
    hand = after.child if position.turn == CHILD else after.opponent
    natural = play.card.is_wild, -sum(c.color == after.top.color for c in hand if not c.is_wild)
    if _is_losing(position):
        return luck(after), -length(after), *natural
    return length(after), bool(hand), *natural
