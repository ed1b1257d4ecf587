"""Gives each place a different one of its options, at random."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

_SWAPS_A_PLACE = 4


def random_matching(options: Sequence[Sequence[T]], rng: Random) -> list[T]:
    """There must be a way, and as many different options as places. Any way can come up."""
    place_of: dict[T, int] = {}

    def fill(place: int, tried: set[T]) -> bool:
        if free := [item for item in options[place] if item not in place_of]:
            place_of[rng.choice(free)] = place
            return True
        for item in rng.sample(options[place], len(options[place])):
            if item not in tried:
                tried.add(item)
                if fill(place_of[item], tried):
                    place_of[item] = place
                    return True
        return False

    for place in sorted(range(len(options)), key=lambda place: len(options[place])):
        if not fill(place, set()):
            raise ValueError("no matching fills every place")
    items = sorted(place_of, key=place_of.__getitem__)

    # Filling in order favours some matchings. Swaps are as likely as their undoing, so even it out.
    for place in rng.choices(range(len(options)), k=_SWAPS_A_PLACE * len(options)):
        other = place_of[rng.choice(options[place])]
        if items[place] in options[other]:
            items[place], items[other] = items[other], items[place]
            place_of[items[place]], place_of[items[other]] = place, other
    return items
