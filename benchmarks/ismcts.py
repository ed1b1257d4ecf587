"""Plays `expert` against OpenSpiel's Python ISMCTS, an opponent that nobody here wrote.

Needs the `openspiel` extra. Each deal is played from both seats. Exits with 1 if ISMCTS had less
processor time a decision than the expert, or if the expert is not clearly the better.
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Callable
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from silentsix import make_bot
from silentsix.bots.expert import prepare
from silentsix.envs import action_of
from silentsix.envs.openspiel import GAME_NAME, SilentSixState

# UCB1's usual constant.
EXPLORATION = math.sqrt(2)

Choose = Callable[[SilentSixState], int]


class Timed:
    """A player, and the processor time of each decision. A forced move is no decision."""

    def __init__(self, choose: Choose) -> None:
        self._choose = choose
        self.seconds: list[float] = []

    def action(self, state: SilentSixState) -> int:
        if len(legal := state.legal_actions()) == 1:
            return legal[0]
        started = time.process_time()
        action = self._choose(state)
        self.seconds.append(time.process_time() - started)
        return action

    def __str__(self) -> str:
        mean, most = statistics.fmean(self.seconds) * 1000, max(self.seconds) * 1000
        return f"{mean:.1f} ms a decision (at most {most:.0f}), over {len(self.seconds):,}"


def our_bot(name: str, seed: int) -> Choose:
    bot, rng = make_bot(name), Random(f"bot {seed}")
    return lambda state: action_of(bot.choose(state.view(state.current_player()), rng))


def ismcts(game: pyspiel.Game, simulations: int, seed: int) -> Choose:
    random_state = np.random.RandomState(seed)
    evaluator = RandomRolloutEvaluator(random_state=random_state)
    bot = ISMCTSBot(game, evaluator, EXPLORATION, simulations, random_state=random_state)
    # The same resampling that it would call by itself, but seeded.
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, random_state.rand))
    return bot.step


def play(game: pyspiel.Game, players: list[Timed], chance: Random) -> list[float]:
    """Each seat's share of the win."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
        else:
            state.apply_action(players[state.current_player()].action(state))
    return [(reward + 1) / 2 for reward in state.returns()]


def wilson_interval(rate: float, rounds: int) -> tuple[float, float]:
    spread = statistics.NormalDist().inv_cdf(0.975) ** 2 / rounds
    reach = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    return (rate + spread / 2 - reach) / (1 + spread), (rate + spread / 2 + reach) / (1 + spread)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=80, help="each is two rounds")
    parser.add_argument("--simulations", type=int, default=50, help="of ISMCTS, a decision")
    parser.add_argument("--bot", default="expert", help="random shows how strong ISMCTS is")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.deals < 1 or options.simulations < 2:
        parser.error("give at least 1 deal and 2 simulations")

    prepare()
    game = pyspiel.load_game(GAME_NAME)
    ours = Timed(our_bot(options.bot, options.seed))
    theirs = Timed(ismcts(game, options.simulations, options.seed))
    shares = [
        play(game, players, Random(f"deal {options.seed} {deal}"))[players.index(ours)]
        for deal in range(options.deals)
        for players in ([ours, theirs], [theirs, ours])
    ]

    rate = statistics.fmean(shares)
    low, high = wilson_interval(rate, len(shares))
    print(f"{options.bot}: {ours}")
    print(f"ISMCTS with {options.simulations} simulations: {theirs}")
    print(f"{options.bot} won {rate:.1%} of {len(shares):,} rounds (95%: {low:.1%} to {high:.1%})")
    is_fair = statistics.fmean(theirs.seconds) >= statistics.fmean(ours.seconds)
    if not is_fair:
        print("ISMCTS had less time: give it more --simulations.")
    return 0 if is_fair and (low > 0.5 or options.bot != "expert") else 1


if __name__ == "__main__":
    sys.exit(main())
