"""The guided game: a stacked deck, and a script on which the learner meets every special card."""

from silentsix import rules
from silentsix.rules.cards import format_cards, parse_cards
from silentsix.table.scenario import Scenario

SCRIPT = [
    ("0 play R5", "color"),
    ("1 play R9", "their_turn"),
    ("0 play B9", "number"),
    ("1 play B7", "goal"),
    ("0 play G11", "pair"),
    ("1 play G4", "well_done"),
    ("0 play G8", "lazy"),
    ("0 play G6", "silent"),
    ("1 talk", "hush"),
    ("1 play G2", "slip"),
    ("0 play G10", "talkative"),
    ("1 play Y10", "race_ahead"),
    ("1 last", "race"),
    ("0 play Y5", "race_won"),
    ("1 play Y3", "almost"),
    ("0 draw", "draw"),
    ("0 play Y1 blue", "wild"),
    ("1 play B2", "well_done"),
    ("0 play B12", "last_card"),
]
_LEARNER = parse_cards("R5 B9 G11 G8 G6 G10 Y5 B12")
_COACH = parse_cards("R9 B7 G4 G2 Y10 Y3 B2 R12")
_STARTER_AND_DRAWS = parse_cards("R3 Y2 R2 Y1")

_TOP = (*(c for pair in zip(_LEARNER, _COACH, strict=True) for c in pair), *_STARTER_AND_DRAWS)
DECK = (*_TOP, *(card for card in rules.DECK if card not in _TOP))

LESSON = Scenario("lesson", "gentle", "follow", deck=format_cards(DECK), script=tuple(SCRIPT))
