"""Every illegal move, and the words that refuse it."""

import pytest

from silentsix.rules import Draw, IllegalMoveError, Reason, SetupError
from tests.rules.playing import after, position

OPEN = position(["R2 B3 G1", "G4"], "R9")
ON_A_WILD = after(OPEN, "0 play G1 blue")
STUCK = position(["B3", "G4"], "R9")
DREW_ONE = after(position(["B3", "G4"], "R9", "G2", draw_one=True), "0 draw")
NO_PILE = position(["B3", ""], "R9", whole_pile=True)
RACING = after(position(["G10 B3", "G4"], "R10"), "0 play G10")
OVER = after(position(["R2", "R4"], "R9"), "0 play R2")

RACE_FIRST = "the Talkative 10 race must be decided first"
REFUSALS = [
    (OPEN, "2 talk", "no_such_seat", "there is no seat 2: the seats are 0 to 1"),
    (OVER, "1 play R4", "round_over", "the round is over"),
    (OVER, "1 talk", "round_over", "the round is over"),
    (RACING, "1 play G4", "race_is_on", RACE_FIRST),
    (RACING, "1 draw", "race_is_on", RACE_FIRST),
    (RACING, "1 pass", "race_is_on", RACE_FIRST),
    (OPEN, "0 last", "no_race", "there is no race to be last in"),
    (OPEN, "1 draw", "not_your_turn", "it is seat 0's turn, not seat 1's"),
    (OPEN, "0 play R5", "not_in_hand", "you don't hold the red 5"),
    (OPEN, "0 play B3", "does_not_fit", "a blue 3 does not go on a red 9"),
    (ON_A_WILD, "1 play G4", "does_not_fit", "a green 4 does not go on a Wild 1 that named blue"),
    (OPEN, "0 play G1", "needs_color", "a Wild 1 needs a colour: red, yellow, green or blue"),
    (OPEN, "0 play R2 blue", "not_wild", "only a Wild 1 names a colour, not a red 2"),
    (OPEN, "0 draw", "must_play", "you hold a card that fits, so you can't draw"),
    (OPEN, "0 pass", "must_play", "you hold a card that fits, so you can't pass"),
    (STUCK, "0 pass", "must_draw", "you can still draw, so you can't pass"),
    (DREW_ONE, "0 draw", "must_pass", "you have had your one card, so you must pass"),
    (NO_PILE, "0 draw", "must_pass", "no cards are left, so you must pass"),
]


@pytest.mark.parametrize(
    ("game", "move", "reason", "words"), REFUSALS, ids=[f"{r[2]}: {r[1]}" for r in REFUSALS]
)
def test_an_illegal_move_is_refused_in_a_players_words(game, move, reason, words):
    with pytest.raises(IllegalMoveError) as refusal:
        after(game, move)
    assert (refusal.value.reason, str(refusal.value)) == (reason, words)


def test_every_reason_has_an_example():
    assert {reason for _, _, reason, _ in REFUSALS} == set(Reason)


def test_a_negative_seat_does_not_count_from_the_end():
    with pytest.raises(IllegalMoveError, match="no seat -1"):
        OPEN.apply(Draw(-1), reversed)
    with pytest.raises(SetupError, match="no seat -1"):
        OPEN.view(-1)
