"""How a server is set up."""

from dataclasses import dataclass
from pathlib import Path

EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 6610


@dataclass(frozen=True, kw_only=True)
class Options:
    data: Path
    host: str = EVERY_INTERFACE
    port: int | None = None
    """`None` is the default port, or the next free one after it."""
    public_url: str | None = None
