"""A device's socket, as a room sees it."""

from collections.abc import Callable
from dataclasses import dataclass

from silentsix.table.setup import Device


@dataclass(frozen=True, slots=True, eq=False)
class Connection:
    device: Device
    send: Callable[[bytes], None]
    """Takes UTF-8 JSON. It never waits and never raises, so no client can hold up a room."""
