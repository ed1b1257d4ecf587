"""Sets the chances that `trained` gives its plays against how often those rounds were won.

A replay also rates poor plays. So in each round the bot makes one early play at random, and that
play and all its later ones are counted.
"""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean

from silentsix.bots import make_bot
from silentsix.bots.selfplay import play_game
from silentsix.bots.trained import TrainedBot
from silentsix.rules import Move, View

TABLES = ("trained", "clever", "random", "clever clever clever", "random random random")
BANDS = 5
EARLY_PLAYS = 6


class Forecaster:
    def __init__(self, rng: Random) -> None:
        self.said: list[float] = []
        self._plays_to_slip = rng.randrange(EARLY_PLAYS)

    def choose(self, view: View, rng: Random) -> Move:
        chances = TrainedBot().chances(view)
        if not chances or len(view.hand) == 1:
            return view.legal_moves[0]
        is_slip = self._plays_to_slip == 0
        move = rng.choice(list(chances)) if is_slip else max(chances, key=chances.__getitem__)
        if self._plays_to_slip <= 0:
            self.said.append(chances[move])
        self._plays_to_slip -= 1
        return move


def report(others: str, rounds: int, rng: Random) -> None:
    bands: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for number in range(rounds):
        bots, forecaster = list(map(make_bot, others.split())), Forecaster(rng)
        bots.insert(seat := number % (len(bots) + 1), forecaster)
        winners = play_game(bots, rng).winners
        for chance in forecaster.said:
            band = min(int(chance * BANDS), BANDS - 1)
            bands[band].append((chance, (seat in winners) / len(winners)))
    print(f"Against {others}")
    gaps, counts = [], []
    for _, plays in sorted(bands.items()):
        said, won = map(fmean, zip(*plays, strict=True))
        print(f"  said {said:.1%}, won {won:.1%} of {len(plays):,} plays")
        gaps.append(abs(said - won))
        counts.append(len(plays))
    print(f"  mean gap {100 * fmean(gaps, counts):.1f} points", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=2000, help="at each table")
    parser.add_argument("--seed", type=int, default=7331)
    args = parser.parse_args()
    for others in TABLES:
        report(others, args.rounds, Random(args.seed))


if __name__ == "__main__":
    main()
