"""Turns a missing package into advice on which extra to install."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed: in a clone of Silent Six, "
            f'run pip install ".[{extra}]"',
            name=error.name,
        ) from None
