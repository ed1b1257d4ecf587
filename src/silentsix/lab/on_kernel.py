"""Plays games between built-in bots in the kernel."""

import numpy as np

from silentsix.bots.simple import CleverBot, GentleBot
from silentsix.kernel.chance import key_of
from silentsix.kernel.games import Games, Seating
from silentsix.kernel.lanes import Ints
from silentsix.kernel.policy import policies_of
from silentsix.lab.experiment import Experiment, seated
from silentsix.lab.tally import ROUND_FIELDS, Tally

_WEIGHTS = {"clever": CleverBot.weights, "gentle": GentleBot.weights}


def seating_of(bots: list[str]) -> Seating:
    thinkers = [name for name in _WEIGHTS if name in bots]
    styles = np.array([[thinkers.index(name) + 1 if name in thinkers else 0] for name in bots])
    return Seating(styles, policies_of(*(_WEIGHTS[name]._asdict() for name in thinkers)))


def play(experiment: Experiment, deals: range, rotation: int, tally: Tally) -> Ints:
    """Adds the rounds to `tally`. Returns the standings, by seat and deal."""
    seating = seating_of(seated(list(experiment.bots), rotation))
    games = Games(np.arange(deals.start, deals.stop), seating, experiment.rules)
    for batch in games.play(key_of(experiment.seed), key_of(experiment.seed, "rotation", rotation)):
        tally.add_rounds({name: batch[name] for name in ROUND_FIELDS})
    tally.match_lengths.add(games.lengths)
    return games.standings
