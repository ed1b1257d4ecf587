"""Plays games between built-in bots in the kernel: single rounds, or matches to a target."""

from collections.abc import Iterator

import numpy as np

from silentsix.bots.styles import Seating, seating_of
from silentsix.kernel.batch import Batch
from silentsix.kernel.chance import key_of
from silentsix.kernel.lanes import Ints
from silentsix.lab.tally import ROUND_FIELDS, Games
from silentsix.rules import Rules


class KernelGames:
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


def play(bots: list[str], rules: Rules, seed: int, deals: range, order: int) -> Games:
    games = KernelGames(np.arange(deals.start, deals.stop), seating_of(bots), rules)
    rounds = [
        (games.playing, {name: batch[name] for name in ROUND_FIELDS})
        for batch in games.play(key_of(seed), key_of(seed, "rotation", order))
    ]
    return Games(rounds, games.lengths, games.standings)
