"""The five kinds of special card."""

import pytest

from silentsix.rules import Phase
from silentsix.rules import events as ev
from tests.rules.playing import after, events_of, hand, legal, position, sizes, wild_plays


def hushed(**rules):
    """Seat 1 to play, just after seat 0's red 6."""
    hands = ["R6 B2 B3", "R2 R10 G6 Y1", "R3 G10 G4"]
    return after(position(hands, "R9", "Y4 Y5", **rules), "0 play R6")


def ten_on_ten(**rules):
    hands = ["G10 B2", "G3 B10", "G4 B4"]
    return after(position(hands, "R10", "Y4 Y5", **rules), "0 play G10")


@pytest.mark.parametrize("wild", ["R1", "Y1", "G1", "B1"])
def test_every_1_is_wild(wild):
    assert legal(position([f"{wild} B3", "G4"], "R9")) == wild_plays(0, wild)


def test_a_wild_sets_the_colour_that_its_player_names():
    game = after(position(["G1 B3", "R4 Y4 B4"], "R9"), "0 play G1 blue")
    assert legal(game) == {"1 play B4"}


def test_a_wild_may_name_the_colour_already_in_force():
    assert after(position(["G1 B3", "R4"], "R9"), "0 play G1 red").round.color == "red"


def test_the_printed_colour_of_a_wild_means_nothing():
    assert legal(after(position(["G1 B3", "G4"], "R9"), "0 play G1 blue")) == {"1 draw"}


def test_a_wild_goes_on_a_wild():
    game = after(position(["G1 B3", "Y1 R4"], "R9"), "0 play G1 blue")
    assert legal(game) == wild_plays(1, "Y1")


def test_a_6_begins_silence():
    assert hushed().round.silent


def test_silence_outlasts_other_cards():
    assert after(hushed(), "1 play R2", "2 play R3").round.silent


@pytest.mark.parametrize("seat", [0, 1, 2], ids=["player-of-the-6", "on-turn", "off-turn"])
def test_talking_in_silence_costs_one_card_and_leaves_the_turn(seat):
    game = after(hushed(), f"{seat} talk")
    assert hand(game, seat) == hand(hushed(), seat) | {"Y4"}
    assert (game.round.turn, game.round.silent) == (1, True)


def test_each_slip_in_silence_costs_another_card():
    assert sizes(after(hushed(), "2 talk", "2 talk")) == [2, 4, 5]


def test_naming_a_wilds_colour_in_silence_is_free():
    game = after(hushed(), "1 play Y1 green")
    assert (sizes(game), game.round.silent) == ([2, 3, 3], True)


def test_a_second_6_changes_nothing():
    assert [type(event) for event in events_of(hushed(), "1 play G6")] == [ev.Played]
    assert sizes(after(hushed(), "1 play G6", "0 talk")) == [3, 3, 3]


def test_talk_outside_silence_changes_nothing():
    before = position(["R2 B3", "G4"], "R9").round
    state = after(position(["R2 B3", "G4"], "R9"), "0 talk", "1 talk").round
    assert state._replace(history=before.history, moves=before.moves) == before


def test_a_7_goes_on_an_11_of_another_colour():
    assert legal(position(["B7 B3", "G4"], "R11")) == {"0 play B7"}


def test_an_11_goes_on_a_7_of_another_colour():
    assert legal(position(["B11 B3", "G4"], "R7")) == {"0 play B11"}


@pytest.mark.parametrize("players", [3, 4])
def test_an_8_skips_the_next_player(players):
    game = position(["R8 B3", "G2", "G3", "G4"][:players], "R9")
    assert after(game, "0 play R8").round.turn == 2
    assert ev.Skipped(1) in events_of(game, "0 play R8")


def test_an_8_skips_only_once():
    game = after(position(["R8 B3", "G2", "R3 G3", "G4"], "R9"), "0 play R8", "2 play R3")
    assert game.round.turn == 3


def test_with_two_players_an_8_gives_another_turn():
    assert after(position(["R8 B3", "G2"], "R9"), "0 play R8").round.turn == 0


def test_a_10_ends_silence_for_everyone():
    game = after(hushed(), "1 play R10")
    assert not game.round.silent
    assert sizes(after(game, "0 talk", "1 talk", "2 talk")) == sizes(game)


def test_a_10_on_another_number_starts_no_race():
    assert after(hushed(), "1 play R10").round.phase is Phase.TURN


def test_a_10_on_a_10_starts_a_race_for_everyone_and_halts_play():
    assert legal(ten_on_ten()) == {"0 last", "1 last", "2 last"}


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_the_slowest_caller_draws_one_card(seat):
    assert hand(after(ten_on_ten(), f"{seat} last"), seat) == hand(ten_on_ten(), seat) | {"Y4"}


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_after_a_race_the_next_seat_plays_whoever_lost(seat):
    assert legal(after(ten_on_ten(), f"{seat} last")) == {"1 play G3", "1 play B10"}


def test_a_third_10_starts_another_race():
    assert after(ten_on_ten(), "2 last", "1 play B10").round.phase is Phase.RACE


def test_talk_during_a_race_is_free_and_decides_nothing():
    game = after(ten_on_ten(), "1 talk")
    assert (sizes(game), game.round.phase) == ([1, 2, 2], Phase.RACE)


def test_house_rule_without_silence_a_6_is_plain():
    game = after(hushed(silence=False), "2 talk")
    assert (sizes(game), game.round.silent) == ([2, 4, 3], False)


def test_house_rule_without_silence_still_races():
    assert ten_on_ten(silence=False).round.phase is Phase.RACE


def test_house_rule_without_the_race_play_goes_straight_on():
    assert legal(ten_on_ten(race=False)) == {"1 play G3", "1 play B10"}


def test_house_rule_without_the_race_a_10_still_ends_silence():
    assert not after(hushed(race=False), "1 play R10").round.silent
