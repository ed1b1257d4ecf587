from random import Random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from silentsix.bots import make_bot
from silentsix.envs.episode import Episode
from silentsix.envs.gymnasium import SilentSixEnv
from silentsix.rules import SetupError
from tests.envs.playing import HOUSE_RULES, any_legal, stacked_game


def make(**settings):
    return gymnasium.make("silentsix.envs.gymnasium:SilentSix-v0", **settings).unwrapped


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [None, HOUSE_RULES])
@pytest.mark.parametrize("opponents", ["clever", ["random", "gentle"], ["random"] * 3])
def test_gymnasiums_own_check(opponents, rules):
    check_env(make(opponents=opponents, rules=rules))


def play(env, seed):
    """The reward of each step."""
    rng, earned, terminated = Random(seed), [], False
    _, info = env.reset(seed=seed)
    while not terminated:
        assert env.action_masks().tolist() == info["action_mask"].tolist()
        _, reward, terminated, _, info = env.step(any_legal(env.action_masks(), rng))
        earned.append(reward)
    return earned


def test_the_agent_sits_anywhere_and_is_rewarded_for_its_own_seat_at_the_end():
    env, outcomes = make(opponents=["random", "random"]), set()
    for seed in range(40):
        *earlier, last = play(env, seed)
        assert not any(earlier)
        assert last == (1 if env.game.winners == (env.view.seat,) else -0.5)
        outcomes.add((env.view.seat, last))
    assert len(outcomes) == 6


def test_a_seed_repeats_the_whole_game():
    first, second = make(), make()
    play(second, 2)
    assert play(first, 1) == play(second, 1)
    assert first.game == second.game


class Witness:
    def __init__(self):
        self.seats = set()

    def choose(self, view, rng):
        self.seats.add(view.seat)
        return make_bot("random").choose(view, rng)


def test_opponents_sit_clockwise_from_the_agent():
    witnesses = [Witness() for _ in range(3)]
    play(SilentSixEnv(witnesses, seat=2), 0)
    assert [witness.seats for witness in witnesses] == [{3}, {0}, {1}]


def test_an_illegal_action_forfeits_and_no_move_is_made():
    env = make(seat=0)
    env.reset(seed=0)
    before = env.game
    _, reward, terminated, truncated, info = env.step(61)
    assert (reward, terminated, truncated) == (-1, True, False)
    assert "can't pass" in info["illegal_move"]
    assert env.game == before
    assert not env.action_masks().any()
    with pytest.raises(SetupError, match="the game is over"):
        env.step(60)
    assert env.reset()[1]["action_mask"].any()


def test_a_game_that_ends_before_the_agents_first_turn_is_dealt_again(monkeypatch):
    lost_unseen = stacked_game(
        ["R2 Y1 G1 B1 B3", "R8 Y8 G8 B8 B2", ""],
        starter="R9",
        moves=[
            *("0 play R2", "1 play R8", "0 play Y1 yellow", "1 play Y8"),
            *("0 play G1 green", "1 play G8", "0 play B1 blue", "1 play B8"),
        ],
    )
    stacked, deal = [lost_unseen], Episode.deal

    def deal_stacked_once(dealer, seed):
        deal(dealer, seed)
        dealer.take_up(stacked.pop() if stacked else dealer.state)

    monkeypatch.setattr(Episode, "deal", deal_stacked_once)
    _, info = make(opponents=["random", "random"], seat=2).reset(seed=0)
    assert not stacked
    assert info["action_mask"].any()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opponents": ["clevr"]}, "no bot 'clevr': use gentle, random, clever, trained"),
        ({"opponents": []}, "a list of 1 to 3 bots"),
        ({"opponents": ["random"] * 4}, "a list of 1 to 3 bots"),
        ({"opponents": 2}, "a list of 1 to 3 bots, not 2"),
        ({"seat": 2}, "no seat 2: the seats are 0 to 1"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(SetupError, match=message):
        make(**settings)
