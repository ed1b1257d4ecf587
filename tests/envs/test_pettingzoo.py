import importlib
from collections import Counter
from functools import partial
from random import Random

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import DtypeObservationV1

from silentsix import Game, envs
from silentsix.rules import IllegalMoveError, Last, Phase, Rules, SetupError, record
from tests.envs.playing import HOUSE_RULES, any_legal


@pytest.mark.filterwarnings("error")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # once the game is over
@pytest.mark.parametrize("rules", [None, HOUSE_RULES])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_pettingzoos_own_tests(players, rules):
    make = partial(envs.env, players=players, rules=rules)
    api_test(make())
    seed_test(make)
    render_test(make)


@pytest.mark.filterwarnings("error")
def test_the_registry_makes_it_with_a_plain_observation_for_wrappers():
    importlib.import_module("silentsix.envs.pettingzoo")
    make = partial(pettingzoo.make, "aec", "silentsix_v0", players=3)
    api_test(make(mask_in_info=True))
    seed_test(partial(make, mask_in_info=True))
    usual, plain, rng = make(), DtypeObservationV1(make(mask_in_info=True), np.float64), Random(0)
    usual.reset(seed=1)
    plain.reset(seed=1)
    for _ in usual.agent_iter():
        for agent in usual.agents:
            seen = usual.observe(agent)
            assert plain.observe(agent).tolist() == seen["observation"].tolist()
            assert plain.infos[agent]["action_mask"].tolist() == seen["action_mask"].tolist()
        seen, _, terminated, _, _ = usual.last()
        action = None if terminated else any_legal(seen["action_mask"], rng)
        usual.step(action)
        plain.step(action)
    assert not plain.agents


def play(env, seed, rng):
    """The reward that each agent was last told."""
    env.reset(seed=seed)
    told = {}
    for agent in env.agent_iter():
        observation, told[agent], terminated, _, _ = env.last()
        env.step(None if terminated else any_legal(observation["action_mask"], rng))
    return [told[agent] for agent in env.possible_agents]


def test_a_match_is_one_episode_that_replays_as_a_record():
    env = envs.env(3, rules=Rules(target=60))
    told = play(env, 1, Random(1))
    assert env.game.round_number > 1
    assert max(env.game.scores) >= 60
    assert told == [1 if seat in env.game.winners else -0.5 for seat in range(3)]
    assert Game.loads(env.game.dumps()).is_over


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_step_observes_what_a_view_of_the_recorded_game_does(players):
    env, rng = envs.env(players, rules=Rules(target=60)), Random(0)
    env.reset(seed=players)
    given = []
    while not env.terminations[env.agent_selection]:
        given.append([env.observe(agent)["observation"].tolist() for agent in env.agents])
        env.step(any_legal(env.last()[0]["action_mask"], rng))
    steps = record.replay(env.game.dumps())
    games = [step.game for step in steps if step.game.round.phase is Phase.TURN]
    assert games[-1].round_number > 1
    assert any(game.round.reshuffles for game in games)
    for game, observations in zip(games, given, strict=True):
        assert [envs.observe(game.view(seat)).tolist() for seat in range(players)] == observations


def test_any_seat_may_lose_a_race():
    env, losers = envs.env(3), Counter()
    for seed in range(150):
        play(env, seed, Random(seed))
        losers.update(move.seat for move in env.game.moves if isinstance(move, Last))
    assert all(losers[seat] > losers.total() / 5 > 0 for seat in range(3))


def test_one_seed_fixes_a_series_of_different_deals():
    def decks(seed):
        env = envs.env()
        return [env.reset(seed=each) or env.game.hands for each in (seed, None, None)]

    assert decks(0) == decks(0)
    assert len({*decks(0), *decks(1)}) == 6


def test_every_masked_action_is_refused_and_changes_nothing():
    env = envs.env()
    env.reset(seed=3)
    before = env.game
    for action in (env.last()[0]["action_mask"] == 0).nonzero()[0]:
        with pytest.raises(IllegalMoveError):
            env.step(action)
        assert (env.game, env.agent_selection) == (before, "player_0")


def test_human_rendering_prints_what_ansi_returns(capsys):
    ansi, human = envs.env(render_mode="ansi"), envs.env(render_mode="human")
    ansi.reset(seed=1)
    human.reset(seed=1)
    assert " ".join(map(str, ansi.game.hands[0])) in ansi.render()
    assert capsys.readouterr().out.strip() == ansi.render()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: envs.env(5), "2 to 4 players, not 5"),
        (lambda: envs.env("2"), "players must be a whole number, not '2'"),
        (lambda: envs.env(rules={"target": 100}), r"rules must be as in Rules\(target=100\)"),
        (lambda: envs.env(render_mode="rgb_array"), "no render mode 'rgb_array': use ansi or"),
        (lambda: envs.env().reset(seed="x"), "a seed must be a whole number"),
        (lambda: envs.env().observe("north"), "no agent 'north': use player_0, player_1"),
        (lambda: envs.env().step(0), r"call reset\(\) first"),
        (lambda: envs.env().last(), r"call reset\(\) first"),
        (lambda: envs.env().agent_iter(), r"call reset\(\) first"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(SetupError, match=message):
        mistake()
