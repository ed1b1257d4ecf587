"""An immutable list that grows in constant time, so a move costs the same in a long round."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

# Linked from the newest item backwards; logs that grew from the same log share their links.
_Link = tuple[T, "_Link[T]"] | None


class Log(Generic[T]):
    __slots__ = ("_length", "_newest")

    _length: int
    _newest: _Link[T]

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._link(items, None, 0)

    def _link(self, items: Iterable[T], newest: _Link[T], length: int) -> None:
        for item in items:
            newest = (item, newest)
            length += 1
        self._newest, self._length = newest, length

    def plus(self, *items: T) -> Log[T]:
        longer: Log[T] = object.__new__(Log)
        longer._link(items, self._newest, self._length)
        return longer

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        link = self._newest
        while link is not None:
            item, link = link
            yield item

    def __iter__(self) -> Iterator[T]:
        return reversed([*reversed(self)])

    # These go through a flat tuple: following the links by recursion would overflow the stack.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Log[T]], tuple[tuple[T, ...]]]:
        return Log, (tuple(self),)

    def __repr__(self) -> str:
        return f"<Log of {self._length}>"
