"""The habits of `clever` and `gentle`, each shown in one small position."""

from random import Random

import pytest

from silentsix.bots import make_bot
from silentsix.bots.simple import LONG_ROUND_REBUILDS, lacked
from silentsix.rules import DECK, Card, Color, GameState, Phase, parse_move
from silentsix.rules.cards import fitting, parse_cards
from silentsix.rules.transitions import STALEMATE_REBUILDS
from tests.stacking import stacked_deck


def position(hands, starter, pile="", moves=()):
    game = GameState.start("ABCD"[: len(hands)], stacked_deck(hands, starter, pile))
    for move in moves:
        game, _ = game.apply(parse_move(move), list)
    return game


def choice(name, game):
    return str(make_bot(name).choose(game.view(game.round.turn), Random(0)))


def test_clever_saves_a_wild_and_gentle_spends_it():
    game = position(["G1 R2 B3 B4 B5", "", ""], "R9")
    assert choice("clever", game) == "0 play R2"
    assert choice("gentle", game).startswith("0 play G1")


def test_clever_moves_to_its_long_colour_and_gentle_to_its_short_one():
    game = position(["R2 B9 B3 B4 B5", "", ""], "R9")
    assert choice("clever", game) == "0 play B9"
    assert choice("gentle", game) == "0 play R2"


def test_on_a_wild_clever_names_its_longest_colour_and_gentle_its_shortest():
    game = position(["G1 B3 B4 R5 G2", "", ""], "Y9")
    assert choice("clever", game) == "0 play G1 blue"
    assert choice("gentle", game) == "0 play G1 yellow"


def test_clever_skips_the_next_player_and_gentle_does_not():
    game = position(["R2 R8 R12 B3 B4", "", ""], "R9")
    assert choice("clever", game) == "0 play R8"
    assert choice("gentle", game) == "0 play R2"


def test_with_two_players_clever_chains_its_eights():
    hands = ["R2 R8 B8 B3 B4 G3 G4 G5", ""]
    assert choice("clever", position(hands, "R9")) == "0 play R8"
    assert choice("clever", position(hands, "R9", moves=["0 play R8"])) == "0 play B8"


def test_clever_keeps_the_colour_that_made_the_opponent_draw_and_gentle_leaves_it():
    hands = ["R2 R9 B3 B4 B5 B6 G12 Y12", "G3 G4 G5 G6 G7 Y3 Y4 Y5"]
    game = position(hands, "R12", "R3", ["0 play R2", "1 draw", "1 play R3"])
    assert choice("clever", game) == "0 play R9"
    assert choice("gentle", game) == "0 play B3"


def test_a_draw_on_the_starter_shows_what_a_seat_lacks():
    game = position(["B2 B3 B4 B5 B6", "", ""], "R9", "G9", ["0 draw", "0 play G9"])
    assert lacked(game.view(1), 0) == fitting(Card("R9"), Color.RED)
    assert not lacked(game.view(1), 2)


def test_a_penalty_card_shows_nothing():
    game = position(["R6", "", ""], "R9", moves=["0 play R6", "2 talk"])
    assert not lacked(game.view(1), 2)


@pytest.mark.parametrize("name", ["clever", "gentle"])
def test_equal_plays_go_in_deck_order(name):
    assert choice(name, position(["R3 R2 B4 B5 B6", "", ""], "R9")) == "0 play R2"


@pytest.mark.parametrize("name", ["clever", "gentle"])
def test_in_a_long_round_a_wild_is_the_last_resort_and_keeps_the_colour(name):
    def late(game):
        return game._replace(round=game.round._replace(reshuffles=((),) * LONG_ROUND_REBUILDS))

    assert choice(name, late(position(["G1 G2 B3 B4 B5", "", ""], "G9"))) == "0 play G2"
    assert choice(name, late(position(["G1 Y2 B3 B4 B5", "", ""], "G9"))) == "0 play G1 green"


@pytest.mark.parametrize("name", ["clever", "gentle"])
def test_bots_get_out_when_only_the_wilds_are_left_to_draw(name):
    # Each seat holds one whole colour, so naming its own would circle for ever.
    hands = tuple(tuple(c for c in DECK if c.color is color and not c.is_wild) for color in Color)
    game = position([""] * 4, "B9")
    state = game.round._replace(
        hands=hands, draw_pile=(), discards=parse_cards("R1 Y1 G1 B1"), color=Color.BLUE
    )
    game = game._replace(round=state)
    while game.round.top.is_wild and game.round.phase is Phase.TURN:
        game, _ = game.apply(parse_move(choice(name, game)), list)
    assert len(game.round.reshuffles) < STALEMATE_REBUILDS
    assert not game.round.top.is_wild
