"""A house rule is declared once, and the rest follows or refuses."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import silentsix
from silentsix import Rules

# `Rules(target=100, race=False)`, as the first release pickled it.
RELEASED = b"\x80\x02csilentsix.rules.house\nRules\nq\x00)\x81q\x01]q\x02(Kd\x89\x88\x89eb."

FOLLOWERS = """
import msgspec, pyspiel, silentsix.envs.openspiel
from silentsix import Game, Rules
from silentsix.table.setup import Settings

rules = Rules(jokers=2)
assert msgspec.json.decode('{"jokers": 2}', type=Settings).rules == rules
assert Game.loads(Game(rules=rules).dumps()).rules == rules
assert pyspiel.load_game("python_silentsix(jokers=2)").new_initial_state().node.rules == rules
"""


def test_pickles_of_this_release_and_the_first_load():
    rules = Rules(target=100, race=False)
    assert pickle.loads(RELEASED) == pickle.loads(pickle.dumps(rules)) == rules
    assert silentsix.Game(rules=pickle.loads(RELEASED), seed=1) == silentsix.Game(
        rules=rules, seed=1
    )


@pytest.fixture(scope="module")
def python_with_jokers(tmp_path_factory):
    """Runs Python on a copy of the package with one more line, which declares a rule."""
    folder = tmp_path_factory.mktemp("jokers")
    ignored = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(Path(silentsix.__file__).parent, folder / "silentsix", ignore=ignored)
    house, mark = folder / "silentsix/rules/house.py", "\n    def __post_init__"
    line = '    jokers: int | None = rule(None, "Add jokers.", "{} jokers", range(1, 3))\n'
    house.write_text(house.read_text().replace(mark, line + mark))
    (folder / "mine.py").write_text("from silentsix import make_bot\nbot = make_bot('random')")
    return lambda *args: subprocess.run(
        [sys.executable, *args], cwd=folder, capture_output=True, text=True
    )


def test_settings_records_and_openspiel_follow_a_declaration(python_with_jokers):
    done = python_with_jokers("-c", FOLLOWERS)
    assert done.returncode == 0, done.stderr


def test_the_lab_gains_a_flag_and_names_the_rule(python_with_jokers):
    line = "-m silentsix arena mine:bot random --rounds 2 --jobs 1 --jokers 2"
    assert python_with_jokers(*line.split()).stdout.startswith("2 rounds, 2 jokers, seed 0")


def test_the_kernel_refuses_a_rule_that_it_does_not_know(python_with_jokers):
    done = python_with_jokers("-m", "silentsix", "simulate", "--jokers", "2")
    assert (done.returncode, done.stderr) == (1, "the kernel does not know the rule 'jokers'\n")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", [3, 8])
def test_hand_size_is_dealt_in_every_round_and_recorded(players, size):
    game = silentsix.Game(players, rules=Rules(target=60, hand_size=size), seed=1)
    assert [len(hand) for hand in game.hands] == [size] * players
    game.play_out(["clever"] * players)
    assert game.round_number > 1
    assert game.view(0).history[0].hand_size == size
    assert silentsix.Game.loads(game.dumps()) == game


def test_a_record_names_hand_size_only_if_it_is_used():
    assert '"rules": {},' in silentsix.Game().dumps()


@pytest.mark.parametrize("size", [2, 9, 0, True, 4.5, "4"])
def test_hand_size_is_from_3_to_8(size):
    with pytest.raises(
        silentsix.SetupError, match="'hand_size' must be a whole number from 3 to 8"
    ):
        Rules(hand_size=size)
