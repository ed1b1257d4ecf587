"""Matching, drawing, rebuilding the pile and passing."""

from itertools import product

import pytest

from silentsix.rules import DECK, Card, Draw, ShuffleError
from silentsix.rules import events as ev
from tests.rules.playing import (
    after,
    cards,
    changed,
    events_of,
    hand,
    legal,
    position,
    sizes,
    wild_plays,
)


def test_turns_go_clockwise_and_wrap_round():
    game = position(["R2 B2", "R3 B3", "R4 B4", "R5 B5"], "R9")
    turns = []
    for move in ("0 play R2", "1 play R3", "2 play R4", "3 play R5"):
        game = after(game, move)
        turns.append(game.round.turn)
    assert turns == [1, 2, 3, 0]


def test_a_turn_moves_one_card_from_the_hand_to_the_discards():
    game = after(position(["R2 R3", "G4"], "R9"), "0 play R2")
    assert (hand(game, 0), game.round.discards, game.round.turn) == ({"R3"}, cards("R9 R2"), 1)


def test_a_card_fits_by_colour():
    assert legal(position(["R2 B3", "G4"], "R9")) == {"0 play R2"}


def test_a_card_fits_by_number_and_brings_its_colour():
    game = position(["B9 B3", "G4"], "R9")
    assert legal(game) == {"0 play B9"}
    assert after(game, "0 play B9").round.color == "blue"


def test_every_card_on_every_other_fits_only_as_the_rules_say():
    game = position(["", ""], "R9")
    for card, top in product(DECK, DECK):
        if card is top:
            continue
        for color in ("red", "yellow", "green", "blue") if top.number == 1 else (top.color,):
            fits = (
                card.number in (1, top.number)
                or card.color == color
                or (card.number, top.number) in ((7, 11), (11, 7))
            )
            trial = changed(game, hands=((card,), ()), discards=(top,), color=color)
            assert (legal(trial) != {"0 draw"}) == fits, (card, top, color)


def test_with_nothing_that_fits_drawing_goes_on_until_something_does():
    game = position(["B3", "G4"], "R9", "G2 Y5 R4 R5")
    for _ in range(3):
        assert legal(game) == {"0 draw"}
        game = after(game, "0 draw")
    assert hand(game, 0) == {"B3", "G2", "Y5", "R4"}
    assert legal(game) == {"0 play R4"}


def test_ruling_whoever_can_play_must_even_a_lone_wild():
    assert legal(position(["G1 B3", "G4"], "R9")) == wild_plays(0, "G1")


def test_ruling_taking_the_last_card_does_not_rebuild_the_pile():
    game = after(position(["B3", ""], "G2 Y2 R9", "B4", whole_pile=True), "0 draw")
    assert (game.round.draw_pile, game.round.discards) == ((), cards("G2 Y2 R9"))


def test_ruling_a_draw_from_an_empty_pile_shuffles_all_discards_but_the_top():
    game = after(position(["B3", ""], "G2 Y2 B2 R9", whole_pile=True), "0 draw")
    assert hand(game, 0) == {"B3", "B2"}
    assert (game.round.draw_pile, game.round.discards) == (cards("Y2 G2"), cards("R9"))


def test_a_rebuild_keeps_the_colour_that_a_wild_named():
    game = position(["G1 B3", "Y4", ""], "R9", whole_pile=True)
    assert after(game, "0 play G1 blue", "1 draw").round.color == "blue"


def test_ruling_a_penalty_rebuilds_an_empty_pile_too():
    game = after(position(["R6 B3", ""], "R9", whole_pile=True), "0 play R6", "0 talk")
    assert hand(game, 0) == {"B3", "R9"}


@pytest.mark.parametrize(
    ("pile", "words"),
    [("G2", "lacks Y2"), ("G2 G2", "holds G2 twice"), ("G2 Y2 R9", "holds R9, which is not")],
)
def test_a_shuffle_must_return_the_cards_it_was_given(pile, words):
    game = position(["B3", ""], "G2 Y2 R9", whole_pile=True)
    with pytest.raises(ShuffleError, match=words):
        game.apply(Draw(0), lambda _: cards(pile))


def test_ruling_with_nothing_to_play_or_draw_the_player_passes():
    game = position(["B3", ""], "R9", whole_pile=True)
    assert legal(game) == {"0 pass"}
    assert after(game, "0 pass").round.turn == 1


def test_ruling_a_talk_penalty_with_nothing_to_draw_is_waived():
    game = changed(position(["B3", ""], "R6", whole_pile=True), silent=True)
    assert events_of(game, "0 talk") == (ev.Talked(0), ev.PenaltyWaived(0))
    assert sizes(after(game, "0 talk")) == sizes(game)


def test_house_rule_draw_one_passes_after_one_useless_card():
    game = after(position(["B3", "G4"], "R9", "G2", draw_one=True), "0 draw")
    assert legal(game) == {"0 pass"}


def test_house_rule_draw_one_plays_a_drawn_card_that_fits():
    game = after(position(["B3", "G4"], "R9", "R2", draw_one=True), "0 draw")
    assert legal(game) == {"0 play R2"}


def test_house_rule_draw_one_gives_each_turn_its_own_draw():
    game = position(["B3", "G4"], "R9", "G2 Y2", draw_one=True)
    assert legal(after(game, "0 draw", "0 pass")) == {"1 draw"}
    assert legal(after(game, "0 draw", "0 pass", "1 draw", "1 pass")) == {"0 draw"}


def test_house_rule_draw_one_gives_the_extra_turn_from_an_8_its_own_draw():
    game = position(["B3", "G4"], "R9", "R8", draw_one=True)
    assert legal(after(game, "0 draw", "0 play R8")) == {"0 draw"}


def test_house_rule_draw_one_does_not_count_a_penalty():
    game = position(["R6 B3", "G4"], "R9", "G2", draw_one=True)
    assert legal(after(game, "0 play R6", "1 talk")) == {"1 draw"}


def test_house_rule_draw_one_plays_a_penalty_card_that_fits():
    game = position(["R6 B3", "G4"], "R9", "G2 R2", draw_one=True)
    game = after(game, "0 play R6", "1 draw", "1 talk")
    assert game.view(1).playable == (Card("R2"),)
