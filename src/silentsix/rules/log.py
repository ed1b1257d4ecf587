"""An immutable list that grows in constant time, so a move costs the same in a long round."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar, overload

T = TypeVar("T")

# Linked from the newest item backwards; logs that grew from the same log share their links.
_Link = tuple[T, "_Link[T]"] | None
_blank = object.__new__


class Log(Generic[T]):
    __slots__ = ("_length", "_newest")

    _length: int
    _newest: _Link[T]

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._newest, self._length = None, 0
        for item in items:
            self._newest = (item, self._newest)
            self._length += 1

    def plus(self, item: T) -> Log[T]:
        longer: Log[T] = _blank(Log)
        longer._newest, longer._length = (item, self._newest), self._length + 1
        return longer

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, where: int) -> T: ...
    @overload
    def __getitem__(self, where: slice) -> tuple[T, ...]: ...
    def __getitem__(self, where: int | slice) -> T | tuple[T, ...]:
        return tuple(self)[where]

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
        return f"Log({list(self)})"
