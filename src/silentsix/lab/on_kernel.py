"""Plays games between built-in bots in the kernel: single rounds, or matches to a target."""

from collections.abc import Iterator

import numpy as np

from silentsix.bots.styles import Seating, seating_of
from silentsix.kernel.batch import Batch
from silentsix.kernel.chance import key_of
from silentsix.kernel.lanes import Ints
from silentsix.lab.experiment import Experiment, seated
from silentsix.lab.tally import ROUND_FIELDS, Tally
from silentsix.rules import Rules


class Games:
    """Games played side by side, a round at a time. Each depends on only its number and keys."""

    def __init__(self, numbers: Ints, seating: Seating, rules: Rules) -> None:
        self._numbers, self._seating, self._rules = numbers, seating, rules
        self.playing = np.arange(len(numbers))
        """Which games the latest batch belongs to."""
        self.lengths = np.ones(len(numbers), np.int64)
        """In rounds."""
        self.standings = np.zeros((seating.players, len(numbers)), np.int64)
        """By seat and game: scores in a match, else cards left. The lowest wins."""

    def play(self, pile_key: int, choice_key: int) -> Iterator[Batch]:
        """Each game's first round, then the second of those that go on, and so forth."""
        players, (styles, policies) = self._seating.players, self._seating
        target, played = self._rules.target, 0
        while len(self.playing):
            batch = Batch(len(self.playing), players, self._rules)
            batch["styles"] = styles
            keys = key_of(pile_key, played), key_of(choice_key, played)
            batch.deal(self._numbers[self.playing], *keys, first=played % players)
            batch.play_out(policies)
            played += 1
            if target is None:
                self.standings[:] = batch["sizes"]
                yield batch
                return
            self.standings[:, self.playing] += batch.points()
            self.lengths[self.playing] = played
            yield batch
            self.playing = self.playing[self.standings[:, self.playing].max(axis=0) < target]


def play(experiment: Experiment, deals: range, rotation: int, tally: Tally) -> Ints:
    """Adds the rounds to `tally`. Returns the standings, by seat and deal."""
    seating = seating_of(seated(list(experiment.bots), rotation))
    games = Games(np.arange(deals.start, deals.stop), seating, experiment.rules)
    for batch in games.play(key_of(experiment.seed), key_of(experiment.seed, "rotation", rotation)):
        tally.add_rounds({name: batch[name] for name in ROUND_FIELDS})
    tally.match_lengths.add(games.lengths)
    return games.standings
