"""The yardstick that other bots are measured against."""

from random import Random

from silentsix.rules import COLORS, Move, Play, View


class RandomBot:
    """An even choice among the cards that fit, then an even choice of colour for a wild."""

    def choose(self, view: View, rng: Random) -> Move:
        cards = view.playable
        if not cards:
            return view.legal_moves[0]
        card = rng.choice(cards)
        return Play(view.seat, card, rng.choice(COLORS) if card.is_wild else None)
