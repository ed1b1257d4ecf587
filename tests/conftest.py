import gc
import signal
from contextlib import ExitStack

import pytest
from hypothesis import settings

from silentsix.lab.workers import cores
from tests.serving import Server

# The same examples on every run, and no failures from a busy machine.
settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")

# A run in the background ignores SIGINT, and the commands that it starts would ignore Ctrl-C too.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests of sound and of time spend a while waiting."""
    return cores() + 1


def pytest_collection_finish():
    """Or every full collection would walk all the libraries that any test imports."""
    gc.freeze()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server for this test alone. Takes the arguments of `Server`."""
    with ExitStack() as stack:
        yield lambda *args, **kwargs: stack.enter_context(
            Server(tmp_path / "data", *args, **kwargs)
        )


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), tempo=0) as running:
        yield running
