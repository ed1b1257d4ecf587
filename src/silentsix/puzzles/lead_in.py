"""A legal game that reaches a position, so that a puzzle is stored and played like any other."""

from silentsix.puzzles.position import CHILD, OPPONENT, Position
from silentsix.rules import DECK, GameState, Move, Play, Rules, Talk
from silentsix.rules.cards import SILENT, TALKATIVE


def game_at(position: Position) -> GameState:
    """The position must hold no 6 or 10, and have no wild or 8 on top.

    Hands are dealt equal, and a penalty for talk is the only way to grow one whatever it holds.
    So two 6s are laid, the longer hand talks, a 10 ends the silence, and the top card follows.
    """
    child, opponent, top, _ = position
    (six, ten), (first_six, starter) = (
        [card for card in DECK if card.color == color and card.number in (SILENT, TALKATIVE)]
        for color in (top.color, next(card.color for card in DECK if card.color != top.color))
    )
    size = min(len(child), len(opponent))
    hands = (first_six, ten, *child[:size]), (six, top, *opponent[:size])
    deck = [card for pair in zip(*hands, strict=True) for card in pair]
    deck += [starter, *child[size:], *opponent[size:]]
    deck += [card for card in DECK if card not in deck]
    moves: list[Move] = [Play(CHILD, first_six)]
    moves += [Talk(CHILD)] * (len(child) - size) + [Talk(OPPONENT)] * (len(opponent) - size)
    moves += [Play(OPPONENT, six), Play(CHILD, ten), Play(OPPONENT, top)]
    game = GameState.start(("Child", "Opponent"), deck, Rules(hand_size=size + 2))
    for move in moves:
        game, _ = game.apply(move, tuple)
    return game
