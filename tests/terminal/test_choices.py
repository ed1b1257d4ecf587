import pytest
from hypothesis import given
from hypothesis import strategies as st

from silentsix.rules import GameState, NotationError
from silentsix.terminal.choices import choices, read_move
from tests.stacking import stacked_deck

VIEW = GameState.start("NE", stacked_deck(["R7 R12 Y1 G1 B2 B3 B4 B5", ""], "R9")).view(0)


@pytest.mark.parametrize(
    ("move", "lines"),
    [
        ("0 play R7", ["r7", "R 7", "Red 7", "7 red", "7r", "play the red 7!", "♥7", "ｒ７", "1"]),  # noqa: RUF001
        ("0 play R12", ["r12", "2", "2)", "r-12"]),
        ("0 play Y1 blue", ["1 blue", "blue 1", "b1", "wild blue", "wb", "Wild 1 as blue", "6"]),
        ("0 play G1 blue", ["g1 blue"]),
        ("0 draw", ["draw", "D"]),
        ("0 pass", ["pass", "p"]),
    ],
)
def test_a_move_may_be_typed_loosely(move, lines):
    assert {line: str(read_move(line, VIEW)) for line in lines} == dict.fromkeys(lines, move)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("7", "no choice 7: type 1 to 6"),
        ("0", "no choice 0"),
        ("r13", "no red 13"),
        ("wild", "needs a colour"),
        ("r7 r12", "is not a move"),
        ("r7 blue", "is not a move"),
        ("wild 7 red", "is not a move"),
        ("rde 7", "is not a move"),
        ("9" * 5000, "is not a move"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unclear_is_never_guessed(line, words):
    with pytest.raises(NotationError, match=words):
        read_move(line, VIEW)


def test_two_wilds_are_listed_as_one():
    listed = [str(move).removeprefix("0 play ") for move in choices(VIEW)]
    assert listed == ["R7", "R12", "Y1 red", "Y1 yellow", "Y1 green", "Y1 blue"]


@given(st.text() | st.text("rygbw0127 ²٣♥"))
def test_any_text_is_a_move_or_a_notation_error(line):
    try:
        assert read_move(line, VIEW).seat == 0
    except NotationError as error:
        assert str(error).isprintable()  # noqa: PT017
