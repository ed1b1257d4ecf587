"""Rate limits that allow a burst: token buckets."""

from collections import OrderedDict
from time import monotonic

MOST_REMEMBERED = 50_000


class Allowance:
    """Holds up to `most` uses, and gets them all back over `seconds`."""

    __slots__ = ("_at", "_left", "_most", "_rate")

    def __init__(self, most: float, seconds: float) -> None:
        self._most = self._left = most
        self._rate = most / seconds
        self._at = monotonic()

    @property
    def is_spent(self) -> bool:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left < 1

    def spend(self) -> bool:
        if self.is_spent:
            return False
        self._left -= 1
        return True


class Allowances:
    """An allowance for each key, in bounded memory: the longest unused are forgotten."""

    def __init__(self, most: float, seconds: float) -> None:
        self._size = (most, seconds)
        self._each: OrderedDict[str, Allowance] = OrderedDict()

    def __getitem__(self, key: str) -> Allowance:
        if key not in self._each:
            self._each[key] = Allowance(*self._size)
            if len(self._each) > MOST_REMEMBERED:
                self._each.popitem(last=False)
        self._each.move_to_end(key)
        return self._each[key]
