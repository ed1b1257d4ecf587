"""Ctrl-C reaches every process of the command, and only the first should answer it."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A process started inside inherits this, so Ctrl-C cannot catch it while it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it lets interrupts through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
