from functools import partial

import pytest


@pytest.fixture
def start_server(start_server):
    """No page has to show a bot's move here, so none waits."""
    return partial(start_server, tempo=0)
