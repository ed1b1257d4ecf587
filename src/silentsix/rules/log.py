"""An immutable list that grows in constant time, so a move costs the same in a long round."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar, overload

T = TypeVar("T")

_blank = object.__new__


class Log(Generic[T]):
    """Its newest item, and the log that it grew from."""

    __slots__ = ("_earlier", "_length", "_newest")

    _earlier: Log[T]
    _length: int
    _newest: T

    def __new__(cls, items: Iterable[T] = ()) -> Log[T]:
        log: Log[T] = _blank(cls)
        log._length = 0
        for item in items:
            log = log.plus(item)
        return log

    def plus(self, item: T) -> Log[T]:
        longer: Log[T] = _blank(Log)
        longer._newest, longer._earlier, longer._length = item, self, self._length + 1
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
        log = self
        while log._length:
            yield log._newest
            log = log._earlier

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
