"""`trained` answers for the expert whenever that cannot."""

import json
import pickle
from random import Random

import pytest

from silentsix.bots import expert, make_bot
from silentsix.bots.trained import TrainedBot
from silentsix.host.bot_runner import BotRunner
from silentsix.host.replays import chances_at
from silentsix.limits import Limits
from silentsix.rules import record
from silentsix.table import RefusalError, Think
from tests.bots.training_outputs import CASES, choices


def at_once(job, then):
    then(job)


def never(job, then):
    pass


def no_kernel(*_):
    raise expert.KernelUnavailableError("no LLVM")


def broken(job, then):
    then(no_kernel)


def busy(job, then):
    def refuse():
        raise RefusalError("busy")

    then((lambda: None) if job is expert.prepare else refuse)


@pytest.mark.parametrize(
    ("run_expert", "trouble"), [(None, None), (never, None), (busy, None), (broken, "no LLVM")]
)
def test_it_answers_at_once(run_expert, trouble):
    bots, answers, views = BotRunner(at_once, run_expert), [], dict(choices()).values()
    for view in views:
        bots.choose(Think(0, "expert", view), answers.append)
    assert answers == [make_bot("trained").choose(view, Random(0)) for view in views]
    assert bots.expert_trouble == trouble


def test_once_loaded_the_expert_takes_over(monkeypatch):
    def in_a_process(job, then):
        then((lambda: None) if job is expert.prepare else pickle.loads(pickle.dumps(job)))

    monkeypatch.setattr(expert.ExpertBot, "choose", lambda _, view, rng: view.legal_moves[-1])
    bots, answers, views = BotRunner(never, in_a_process), [], dict(choices()).values()
    for view in views:
        bots.choose(Think(0, "expert", view), answers.append)
    assert answers == [view.legal_moves[-1] for view in views]


def test_a_seeded_game_waits_for_the_expert_itself():
    jobs, answers = [], []
    bots = BotRunner(at_once, lambda _, then: jobs.append(then), waits=True, seed=1)
    bots.choose(Think(0, "expert", next(choices())[1]), answers.append)
    jobs.pop()(lambda: None)
    assert answers == []
    jobs.pop()(lambda: "the expert's move")
    assert answers == ["the expert's move"]


def test_a_replay_has_its_chances_where_there_is_no_kernel(monkeypatch):
    monkeypatch.setattr(expert, "chances", no_kernel)
    data, counts = min(CASES.glob("[!r]*.json")).read_bytes(), set()
    for number, step in zip(range(25), record.replay(data), strict=False):
        rated = TrainedBot().chances(step.game.view(step.game.round.turn)).values()
        shown = [each["chance"] for each in json.loads(chances_at(data, Limits(), 1, number))]
        assert shown == sorted(shown, reverse=True)
        assert set(shown) == {round(chance, 3) for chance in rated}
        counts.add(min(len(shown), 2))
    assert counts == {0, 1, 2}
