"""Runs an experiment, and gives its figures for programs and in words."""

import contextlib
import time
from collections.abc import Callable
from typing import NamedTuple

from silentsix.lab.experiment import Experiment
from silentsix.lab.tally import Tally
from silentsix.lab.workers import cluster_workers, cores, local_workers
from silentsix.rules.house import in_words


class Outcome(NamedTuple):
    experiment: Experiment
    tally: Tally
    seconds: float
    """Playing time, without start-up."""

    @property
    def is_complete(self) -> bool:
        return self.tally.games == self.experiment.games


def run(
    experiment: Experiment,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] = int,
) -> Outcome:
    """Play on `jobs` processes (by default one a core), or on the Dask cluster at `scheduler`.

    `progress` is told how many games are done. After Ctrl-C, the result holds those.
    """
    result = Outcome(experiment, Tally(), 0.0)
    if scheduler is None:
        workers = local_workers(experiment, jobs or cores())
    else:
        workers = cluster_workers(experiment, scheduler)
    with contextlib.suppress(KeyboardInterrupt), workers as play:
        started = time.perf_counter()
        for tally in play(experiment.chunks()):
            # One assignment takes the chunk in, so that Ctrl-C cannot leave it half counted.
            tally.merge(result.tally)
            result = Outcome(experiment, tally, time.perf_counter() - started)
            progress(tally.games)
    return result


def simulation_json(result: Outcome) -> dict[str, object]:
    tally, seats = result.tally, range(len(result.experiment.bots))
    return {
        "rounds": tally.games,
        "win_share": [tally.win_rate(seat) for seat in seats],
        "ci95": [tally.interval(seat) for seat in seats],
        "mean_plays": tally.plays / tally.rounds,
        "mean_draws": tally.draws / tally.rounds,
        "races_per_round": tally.races.mean(),
        "stalemates": tally.stalemates,
        "seconds": result.seconds,
        **_circumstances(result),
    }


def arena_json(result: Outcome) -> dict[str, object]:
    tally = result.tally
    bots = [
        {"name": name, "win_rate": tally.win_rate(bot), "ci95": tally.interval(bot)}
        for bot, name in enumerate(result.experiment.bots)
    ]
    return {"rounds": tally.games, "bots": bots, **_circumstances(result)}


def _circumstances(result: Outcome) -> dict[str, object]:
    facts: dict[str, object] = {}
    if result.experiment.rules.target:
        facts["rounds_per_match"] = result.tally.match_lengths.mean()
    if not result.is_complete:
        facts["interrupted"] = True
    return facts


def headline(result: Outcome) -> str:
    experiment = result.experiment
    house = in_words(experiment.rules)
    facts = [f"{result.tally.games:,} {experiment.unit}", *house, f"seed {experiment.seed}"]
    return ", ".join([*facts, f"{result.seconds:.2f} s"])


def win_rows(result: Outcome) -> list[tuple[str, ...]]:
    """Headings first. Where bots change seats, there is no column for the seat."""
    rows = [("Seat", "Bot", "Wins", "95% interval")]
    for bot, name in enumerate(result.experiment.bots):
        low, high = result.tally.interval(bot)
        rows.append(
            (str(bot), name, f"{result.tally.win_rate(bot):.2%}", f"{low:.2%} to {high:.2%}")
        )
    return [row[1:] if result.experiment.rotate else row for row in rows]


def round_rows(result: Outcome) -> list[tuple[str, str]]:
    tally = result.tally
    rows = [
        ("Plays a round", f"{tally.plays / tally.rounds:.1f}"),
        ("Draws a round", f"{tally.draws / tally.rounds:.1f}"),
        ("Races a round", f"{tally.races.mean():.2f}"),
        ("Plays made in silence", f"{tally.silent_plays.sum() / tally.plays:.1%}"),
        ("Largest hand, on average", f"{tally.largest_hands.mean():.1f}"),
        ("Stalemates", f"{tally.stalemates:,}"),
    ]
    if result.experiment.rules.target:
        rows.append(("Rounds a match", f"{tally.match_lengths.mean():.1f}"))
    return rows
