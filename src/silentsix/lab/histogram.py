"""How often each whole number came up."""

from dataclasses import dataclass, field

import numpy as np

from silentsix.kernel.lanes import Ints


@dataclass(eq=False)
class Histogram:
    counts: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """By value, from 0 to the largest seen."""

    def add(self, values: Ints) -> None:
        self.counts = (self + Histogram(np.bincount(values))).counts

    def __add__(self, other: "Histogram") -> "Histogram":
        shorter, longer = sorted((self.counts, other.counts), key=len)
        counts = longer.copy()
        counts[: len(shorter)] += shorter
        return Histogram(counts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Histogram) and np.array_equal(self.counts, other.counts)

    def total(self) -> int:
        return int(self.counts.sum())

    def sum(self) -> int:
        return int(self.counts @ np.arange(len(self.counts)))

    def mean(self) -> float:
        return self.sum() / self.total()
