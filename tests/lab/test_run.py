"""An experiment's figures depend on its seed, and not on who plays it or where."""

import dataclasses
from random import Random

import numpy as np
import pytest

from silentsix.bots import make_bot
from silentsix.bots.selfplay import positions
from silentsix.lab.experiment import Experiment
from silentsix.lab.run import run
from silentsix.lab.tally import WHOLE_WIN, Tally, twelfths
from silentsix.lab.workers import play_chunk
from silentsix.rules import Rules

FIRST = "tests.lab.own_bots:First"


@pytest.mark.parametrize(
    "experiment",
    [
        Experiment(("clever", "random", "gentle"), 600_001, 1, rotate=True),
        Experiment((FIRST, "random"), 9, 1, Rules(target=30), rotate=True),
    ],
)
def test_jobs_and_chunks_do_not_change_the_tally(experiment):
    assert len(list(experiment.chunks())) > 2
    whole = play_chunk(experiment, range(-(-experiment.games // experiment.rotations)))
    assert whole.games == experiment.games
    assert run(experiment, jobs=2).tally == whole
    assert run(dataclasses.replace(experiment, seed=2), jobs=1).tally != whole


@pytest.mark.parametrize("bot", ["clever", FIRST])
def test_rotations_share_their_deals_so_equal_bots_tie_when_nothing_else_is_chance(bot):
    # Draw-one rounds seldom get as far as a reshuffle.
    experiment = Experiment((bot, bot), 200, 0, Rules(draw_one=True, race=False), rotate=True)
    tally = run(experiment, jobs=1).tally
    low, high = tally.interval(0)
    assert low < 0.5 < high
    assert high - low < 0.07  # 200 independent rounds would give 0.14


def test_a_dealer_gives_the_same_decks_whatever_is_played():
    def decks(seed):
        *_, game = positions([make_bot("random")] * 2, Random(seed), Rules(target=100), Random(0))
        return [state.deck for state in game.earlier_rounds][:2]

    assert decks(1) == decks(2) != []


def test_wins_follow_a_bot_round_the_table():
    tally = run(Experiment(("gentle", "clever", "random"), 30_000, 0, rotate=True), jobs=1).tally
    rates = [tally.win_rate(bot) for bot in range(3)]
    assert rates[1] > 0.5 > max(rates[0], rates[2])
    assert sum(rates) == pytest.approx(1)


def test_the_interval_holds_the_true_rate_about_95_times_in_100():
    def arena(games, seed):
        return run(Experiment(("clever", "random"), games, seed, rotate=True), jobs=1).tally

    truth = arena(400_000, -1).win_rate(0)
    intervals = [arena(200, seed).interval(0) for seed in range(400)]
    assert 0.92 < np.mean([low <= truth <= high for low, high in intervals]) < 0.98


@pytest.mark.parametrize("won", [0, WHOLE_WIN])
def test_one_game_proves_little(won):
    tally = Tally()
    tally.add_deals(np.array([[won]]), np.array([1]))
    low, high = tally.interval(0)
    assert 0 <= low <= tally.win_rate(0) <= high <= 1
    assert high - low > 0.75


def test_a_shared_win_counts_as_equal_fractions():
    assert twelfths(np.array([[2, 0], [2, 5], [2, 1], [3, 1]])).T.tolist() == [
        [4, 4, 4, 0],
        [12, 0, 0, 0],
    ]


def test_an_interrupt_keeps_the_chunks_that_are_done():
    def interrupt(_done):
        raise KeyboardInterrupt

    experiment = Experiment(("random",) * 4, 10**12, 0)
    result = run(experiment, jobs=1, progress=interrupt)
    assert not result.is_complete
    assert result.tally == play_chunk(experiment, next(experiment.chunks()))
