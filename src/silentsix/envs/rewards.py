"""What a finished game is worth to each seat."""

from silentsix.rules import GameState


def rewards(game: GameState) -> list[float]:
    """Zero-sum, and linear in a seat's share of the win: 1 for a lone winner, 0 until the end."""
    players, winners = len(game.players), game.winners
    if not winners:
        return [0.0] * players
    return [
        ((seat in winners) * players / len(winners) - 1) / (players - 1) for seat in range(players)
    ]
