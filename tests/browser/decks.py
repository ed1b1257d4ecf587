"""Stacked decks that lead straight to a scene."""

from silentsix.rules import DECK
from silentsix.rules.cards import parse_cards
from tests.stacking import stacked_deck

# Seat 0 holds one of everything, and each bot has one answer: red, or a 10 on a 10.
SHOWCASE = stacked_deck(
    ["R6 R10 G7 B1 Y12", "R4 B10 Y3 Y4 Y5", "R5 G2 G3 G4 G5", "R11 B5 B2 B7 B9"],
    "R3",
    "Y9 G12 Y2",
)

# Seat 0 goes out by skipping everyone's turn but one, leaving seat 1 a lucky 8 to count.
QUICK_WIN = stacked_deck(["R8 Y8 G8 G2 G3 G4 G5 G9", "B8 G12 G11 G7 G6 G10 B2 B3"], "R3")

# Seat 0 plays a 10 on the starter 10.
RACE = stacked_deck(["G10", "G4", "G5"], "R10")

# For three hands of three. A wild, an 8, a 6 and a 10 on a 10 are close by, and so is the end.
_DEALT = parse_cards("R8 R6 R4 B1 G1 G10 R10 R5 B10 R3 R7 Y1 R9 R1 R2 R11 R12")
SHORT_GAME = (*_DEALT, *(card for card in DECK if card not in _DEALT))

# Seat 0 draws 22 cards that do not fit a red 3, and so holds 30.
_MISFITS = [str(card) for card in DECK if card.color != "red" and card.number not in (1, 3)]
THIRTY_CARDS = stacked_deck([" ".join(_MISFITS[:8]), ""], "R3", " ".join(_MISFITS[8:30]))
