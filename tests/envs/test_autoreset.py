"""The vector environment keeps Gymnasium's contract for games that end, as `SyncVectorEnv` does."""

from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from silentsix import SetupError
from silentsix.envs import vector_env

GAMES = 21
SAME_STEP, NEXT_STEP = AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP


def ours(mode):
    return vector_env(GAMES, autoreset_mode=mode)


def theirs(mode):
    name, options = "silentsix.envs.gymnasium:SilentSix-v0", {"autoreset_mode": mode}
    return gymnasium.make_vec(name, GAMES, "sync", options)


beside_gymnasium = pytest.mark.parametrize("make", [ours, theirs])


def steps(env, count=120):
    _, info = env.reset(seed=0)
    for _ in range(count):
        result = env.step(info["action_mask"].argmax(axis=1))
        info = result[-1]
        yield result


def first_end(env):
    return next(step for step in steps(env) if step[2].any())


@beside_gymnasium
def test_in_the_same_step_an_end_is_told_in_the_finals(make):
    *_, ended, _, info = first_end(make(SAME_STEP))
    final = info["final_info"]
    for marks in (info["_final_obs"], info["_final_info"], final["_seat"], final["_action_mask"]):
        assert marks.tolist() == ended.tolist()
    assert [each is not None for each in info["final_obs"]] == ended.tolist()
    assert not final["action_mask"].any()
    assert info["action_mask"].any(axis=1).all()
    assert info["_action_mask"].all()


@beside_gymnasium
def test_in_the_next_step_any_action_deals_anew(make):
    env = make(NEXT_STEP)
    assert env.metadata["autoreset_mode"] is NEXT_STEP
    _, rewards, ended, _, info = first_end(env)
    assert "final_obs" not in info
    assert rewards[ended].all()
    assert not info["action_mask"][ended].any()
    _, rewards, again, _, info = env.step(np.where(ended, 61, info["action_mask"].argmax(axis=1)))
    assert not rewards[ended].any()
    assert not again[ended].any()
    assert info["action_mask"][ended].any(axis=1).all()


@beside_gymnasium
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_reset_mask_deals_only_its_games(make, mode):
    env = make(mode)
    before, _, ended, _, told = first_end(env)
    twin, mask = deepcopy(env), ended | (np.arange(GAMES) % 3 == 0)
    after, info = env.reset(options={"reset_mask": mask.copy()})
    assert (after != before).any(axis=1).tolist() == mask.tolist()
    assert info["_action_mask"].tolist() == mask.tolist()
    twin.reset(options={"reset_mask": ended.copy()})
    actions = np.where(mask[:, None], info["action_mask"], told["action_mask"]).argmax(axis=1)
    one, other = env.step(actions), twin.step(actions)
    goes_on = ~mask & ~one[2]
    assert goes_on.any()
    assert (one[0] == other[0])[goes_on].all()


@beside_gymnasium
def test_observation_wrappers_take_it(make):
    env = RecordEpisodeStatistics(NormalizeObservation(make(NEXT_STEP)))
    returns = [info["episode"]["r"][ended] for _, _, ended, _, info in steps(env) if ended.any()]
    assert set(np.concatenate(returns)) == {-1, 1}


def test_both_modes_play_the_same_games():
    same, later = ([[] for _ in range(GAMES)] for _ in range(2))
    for observations, rewards, ended, _, info in steps(ours(SAME_STEP), 60):
        for game, told in enumerate(same):
            if ended[game]:
                told.append((info["final_obs"][game].tolist(), rewards[game]))
            told.append((observations[game].tolist(), 0))
    for observations, rewards, *_ in steps(ours(NEXT_STEP), 60):
        for game, told in enumerate(later):
            told.append((observations[game].tolist(), rewards[game]))
    assert later == [told[:60] for told in same]


def test_without_autoreset_a_game_that_is_over_takes_no_step():
    env = ours(AutoresetMode.DISABLED)
    first_end(env)
    with pytest.raises(SetupError, match="is over: reset it with a reset_mask"):
        env.step(np.zeros(GAMES, int))
