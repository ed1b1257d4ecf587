"""Sets of cards as integers: bit `card.index` stands for `card`."""

from collections.abc import Iterable

from silentsix.rules import COLORS, DECK, Card, Cards, Color
from silentsix.rules.cards import LAZY, NUMBERS, PAIR, SILENT, TALKATIVE, WILD, fitting


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card.index for card in cards)


def cards_in(mask: int) -> Cards:
    return tuple(card for card in DECK if mask >> card.index & 1)


def _numbered(*numbers: int) -> int:
    return mask_of(card for card in DECK if card.number in numbers)


ALL = mask_of(DECK)
WILDS = _numbered(WILD)
SUIT_SIZE = len(NUMBERS)

# A mask of ranks is a mask of the first suit.
_FIRST_SUIT = mask_of(card for card in DECK if card.color is COLORS[0])
WILD_RANK = _FIRST_SUIT & WILDS
SILENT_RANK = _FIRST_SUIT & _numbered(SILENT)
LAZY_RANK = _FIRST_SUIT & _numbered(LAZY)
TALKATIVE_RANK = _FIRST_SUIT & _numbered(TALKATIVE)
PAIR_RANKS = _FIRST_SUIT & _numbered(*PAIR)

FITS = tuple(mask_of(fitting(card, card.color)) for card in DECK)
"""What goes on each face."""


def face_of(card: Card, color: Color | None) -> int:
    """The index of the card that a play looks like: a wild that names green is the green wild.

    So one number says all that matters about a play, and one mask holds a seat's options.
    """
    return COLORS.index(color) * SUIT_SIZE if card.is_wild and color else card.index
