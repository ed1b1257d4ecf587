"""Measures how often each bot wins and how often bots reach a stalemate.

Exits with 1 if a figure misses its target.
"""

import argparse
import math
import statistics
import sys
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from silentsix.bots import make_bot
from silentsix.bots.selfplay import play_game
from silentsix.rules import GameState, Rules
from silentsix.rules.transitions import STALEMATE_REBUILDS

ROUNDS_PER_STALEMATE = 20_000
"""The target: fewer than one stalemate in this many rounds, at every table."""
QUICK_DIVISOR = 20


class Contest(NamedTuple):
    """The first bot named, against the others."""

    bots: str
    games: int
    at_least: float = 0.0
    at_most: float = 1.0
    rules: Rules = Rules()


CONTESTS = (
    Contest("clever random", 20_000, at_least=0.65),
    Contest("clever random random", 6_000),
    Contest("clever random random random", 6_000),
    Contest("gentle random", 20_000, at_most=0.44),
    Contest("gentle random random", 6_000),
    Contest("gentle random random random", 6_000),
    Contest("clever gentle", 4_000),
    Contest("clever random", 1_000, rules=Rules(target=100)),
    Contest("gentle random", 1_000, rules=Rules(target=100)),
)
STALEMATE_TABLES = {
    "clever clever clever clever": 200_000,
    "gentle gentle gentle gentle": 20_000,
    "clever gentle clever gentle": 20_000,
    "clever clever gentle random": 20_000,
}


def win_rate(contest: Contest, deals: int, seed: int) -> tuple[float, float]:
    """The first bot's share of the wins, and half the width of its 95% interval."""
    bots = [make_bot(name) for name in contest.bots.split()]

    def share(deal: int, seat: int) -> float:
        seated = bots[-seat:] + bots[:-seat]
        winners = play_game(seated, Random(f"{seed} {deal}"), contest.rules).winners
        return winners.count(seat) / len(winners)

    # The rotations of one deal are not independent, so each deal counts as one sample.
    samples = [
        statistics.fmean(share(deal, seat) for seat in range(len(bots))) for deal in range(deals)
    ]
    return statistics.fmean(samples), 1.96 * statistics.stdev(samples) / math.sqrt(deals)


def report_wins(contest: Contest, divisor: int, seed: int) -> bool:
    seats = len(contest.bots.split())
    deals = contest.games // divisor // seats
    rate, margin = win_rate(contest, deals, seed)
    met = contest.at_least <= rate <= contest.at_most
    unit = f"games to {contest.rules.target}" if contest.rules.target else "rounds"
    miss = "" if met else f"  MISSED: wanted {contest.at_least:.0%} to {contest.at_most:.0%}"
    print(
        f"  {contest.bots:29}{rate:6.1%} ({rate - margin:.1%} to {rate + margin:.1%})"
        f" of {deals * seats:,} {unit}{miss}",
        flush=True,
    )
    return met


def single_rounds(names: str, rounds: int, seed: int) -> Iterator[GameState]:
    bots = [make_bot(name) for name in names.split()]
    rng = Random(seed)
    return (play_game(bots, rng) for _ in range(rounds))


def report_stalemates(names: str, rounds: int, seed: int) -> bool:
    stalemates = moves = 0
    for game in single_rounds(names, rounds, seed):
        stalemates += len(game.round.reshuffles) == STALEMATE_REBUILDS
        moves += len(game.round.moves)
    met = stalemates * ROUNDS_PER_STALEMATE < rounds
    miss = "" if met else f"  MISSED: wanted under 1 in {ROUNDS_PER_STALEMATE:,}"
    print(
        f"  {names:29}{stalemates} in {rounds:,} rounds, {moves / rounds:.0f} moves a round{miss}",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"play 1/{QUICK_DIVISOR} as much")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    divisor = QUICK_DIVISOR if args.quick else 1

    print("Wins of the first bot named, seats rotated (95% interval)")
    met = [report_wins(contest, divisor, args.seed) for contest in CONTESTS]
    print("Stalemates")
    for names, rounds in STALEMATE_TABLES.items():
        met.append(report_stalemates(names, rounds // divisor, args.seed))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
