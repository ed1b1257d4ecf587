import copy
import errno
import json
import os
import pickle
from collections import Counter
from pathlib import Path

import pytest

import silentsix
from silentsix import Card, Color, Draw, Game, Last, Phase, Play, Rules, Talk, events
from silentsix.rules import GameState, record
from tests.stacking import stacked_deck

CASES = Path(__file__).parent.parent / "cases"


def stacked(hands, starter, seed=1):
    state = GameState.start(["North", "East"], stacked_deck(hands, starter))
    return Game.loads(record.dumps(state), seed=seed)


class Chatterbox:
    def choose(self, view, rng):
        return Talk(view.seat)


def finished(seed=1, **rules):
    game = Game(3, rules=Rules(**rules), seed=seed)
    game.play_out(["random", "clever", silentsix.make_bot("gentle")])
    return game


def test_a_seed_decides_the_whole_match():
    assert finished(5, target=60) == finished(5, target=60) != finished(6, target=60)
    assert Game(seed=1) != Game(seed=-1)


def test_a_game_without_a_seed_tells_the_one_that_it_drew():
    game = Game()
    assert Game(seed=game.seed) == game != Game()


@pytest.mark.parametrize(
    "move", ["0 play R7", "play r7", " r7 ", Card("R7"), Play(0, Card("R7")), Play(0, "R7")]
)
def test_a_move_is_an_object_or_text(move):
    game = stacked(["R7", ""], "R12")
    assert game.push(move) == (events.Played(0, Card("R7"), Color.RED, "color"),)
    assert (game.moves, game.turn) == ((Play(0, Card("R7")),), 1)


@pytest.mark.parametrize("move", ["G1 blue", Play(0, Card("G1"), "blue")])
def test_a_wild_names_its_colour(move):
    game = stacked(["G1", ""], "R12")
    game.push(move)
    assert game.view(1).color is Color.BLUE


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("B2", silentsix.IllegalMoveError, "a blue 2 does not go on a red 12"),
        ("draw", silentsix.IllegalMoveError, "you hold a card that fits"),
        (Draw(1), silentsix.IllegalMoveError, "it is seat 0's turn"),
        ("R13", silentsix.NotationError, "'R13' is not a card"),
        ("", silentsix.NotationError, "'' is not a move"),
        (None, silentsix.NotationError, "'None' is not a card"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, error, words):
    game = stacked(["R7 B2", ""], "R12")
    before = game.copy()
    with pytest.raises(error, match=words):
        game.push(move)
    assert game == before


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Game(5), "2 to 4 players, not 5"),
        (lambda: Game(["alone"]), "2 to 4 players, not 1"),
        (lambda: Game("abc"), "a number or a list of names"),
        (lambda: Game(2.0), "a number or a list of names"),
        (lambda: Game(seed="7"), "a seed must be a whole number"),
        (lambda: Game(rules={"target": 5}), r"made with Rules\(...\)"),
        (lambda: Game(seed=10).choose("genius"), "there is no bot 'genius'"),
        (lambda: Game(seed=10).choose(type(silentsix.make_bot("clever"))), "an instance"),
        (lambda: Game(seed=10).choose(Chatterbox()), r"chose Talk\(0\), which is not one of"),
        (lambda: Game(seed=10).play_out(["clever"]), "a list of 2 bots"),
        (lambda: Game(seed=10).next_round(), "round 1 is not over"),
        (lambda: Game(seed=10).view(2), "there is no seat 2"),
        (lambda: finished().view(), "name a seat"),
    ],
)
def test_a_mistake_in_setting_up_is_named(mistake, words):
    with pytest.raises(silentsix.SetupError, match=words):
        mistake()


def test_a_number_is_not_a_card():
    with pytest.raises(silentsix.NotationError, match="7 is not a card"):
        Card(7)


def test_talk_in_silence_costs_a_card():
    game = stacked(["R6", ""], "R12")
    game.push("R6")
    game.push(Talk(0))
    assert (len(game.hands[0]), game.turn) == (8, 1)


def test_a_race_is_drawn_by_an_even_lot():
    game = stacked(["R10", ""], "B10")
    game.push("R10")
    assert game.phase is Phase.RACE
    losers = Counter(game.copy(seed=seed).choose("clever") for seed in range(400))
    assert set(losers) == {Last(0), Last(1)}
    assert 160 < losers[Last(0)] < 240


def test_taking_everything_back_and_playing_again_meets_the_same_cards():
    game = finished(target=150)
    played = game.copy()
    assert game.round_number > 1
    assert any(played["reshuffles"] for played in json.loads(game.dumps())["rounds"])
    while game.round_number > 1 or game.moves:
        game.pop()
    assert game == Game(3, rules=Rules(target=150), seed=1) != played
    with pytest.raises(IndexError):
        game.pop()
    game.play_out(["random", "clever", "gentle"])
    assert game == played


def test_pop_goes_back_over_a_deal():
    game = Game(rules=Rules(target=1000), seed=1)
    while game.turn is not None:
        game.push(last := game.choose("clever"))
    game.next_round()
    assert (game.pop(), game.round_number, game.scores) == (last, 1, (0, 0))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_clone_is_independent_and_has_the_same_future(clone):
    game = Game(rules=Rules(target=50), seed=3)
    twin = clone(game)
    twin.play_out(["random", "random"])
    assert game.moves == ()
    game.play_out(["random", "random"])
    assert game == twin


def test_values_are_hashable_and_survive_pickling():
    game = finished()
    view = game.view(0)
    values = [view, game.rules, *game.moves, *view.history, *silentsix.DECK, *Color, *Phase]
    assert set(pickle.loads(pickle.dumps(values))) == set(values)


def test_reprs_of_small_values_can_be_typed_back_in():
    game = finished()
    names = {**vars(silentsix), **vars(events)}
    for value in [game.rules, game.phase, *game.moves, *game.view(0).history, Talk(1), Last(0)]:
        assert eval(repr(value), names) == value


def test_a_views_history_reads_like_a_tuple():
    game = stacked(["R8", ""], "R12")
    caused = game.push("R8")
    history = game.view(1).history
    assert (len(history), history[-1], history[1:]) == (3, events.Skipped(1), caused)
    assert repr(history).endswith("Skipped(seat=1)])")


def test_a_game_and_a_view_say_where_they_stand():
    game = stacked(["R6 G1 R2 R3 R4 R5 R7 R8", "Y1"], "R12")
    game.push("R6")
    game.push("Y1 blue")
    standing = "Y1 (blue) on top, seat 0 to play, in silence"
    assert repr(game) == f"<Game of 2, round 1: {standing}>"
    assert repr(game.view(0)) == f"<View of seat 0: R2 R3 R4 R5 R7 R8 G1; {standing}>"
    assert "\nNorth: R2 R3 R4 R5 R7 R8 G1\nEast: " in str(game)


def test_a_notebook_shows_every_hand_of_a_game_and_one_of_a_view():
    game = Game(seed=1)

    def drawn(value):
        return {card for card in silentsix.DECK if f'title="{card}"' in value._repr_html_()}

    assert drawn(game) == {game.view(0).top, *game.hands[0], *game.hands[1]}
    assert drawn(game.view(1)) == {game.view(0).top, *game.hands[1]}


def test_a_name_stays_text():
    game = Game(["<img src=x>", "\x1b[2J"])
    assert "<img" not in game._repr_html_()
    assert "&lt;img src=x&gt;" in game._repr_html_()
    assert "\x1b" not in str(game)


def test_a_saved_game_loads_with_its_moves_to_take_back(tmp_path):
    game = Game([" 北 ", "Ünal"], seed=2)
    game.play_out(["clever", "clever"])
    game.save(tmp_path / "game.json")
    loaded = Game.load(str(tmp_path / "game.json"))
    assert loaded == game
    assert loaded.pop() == game.moves[-1]


def test_a_faulty_record_names_its_place():
    with pytest.raises(silentsix.RecordError, match="round 1, move 4"):
        Game.load(CASES / "refused-draw-while-a-card-fits.json")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        Game().save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
