import shutil
from contextlib import ExitStack

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from scripts.app.parts import gather
from scripts.chromium import launch
from tests.browser.driving import HOST_RULE, QUICK_START, open_page, wait_for_python
from tests.static_host import StaticHost

expect.set_options(timeout=15_000)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_editions"):
        metafunc.parametrize("edition", ["server", "app"])


@pytest.fixture
def edition():
    return "server"


@pytest.fixture(scope="session")
def app_parts(tmp_path_factory, worker_id):
    """Gathered once, for all of the processes that run tests."""
    own = tmp_path_factory.getbasetemp()
    parts = (own if worker_id == "master" else own.parent) / "app-parts"
    with FileLock(parts.with_suffix(".lock")):
        if not parts.exists():
            gather(own / "gathering")
            (own / "gathering").rename(parts)
    return parts


@pytest.fixture
def start_app(app_parts, tmp_path_factory):
    with ExitStack() as stack:

        def start(*args, **kwargs):
            folder = tmp_path_factory.mktemp("app")
            stack.callback(shutil.rmtree, folder)
            return stack.enter_context(StaticHost(app_parts, folder, *args, **kwargs))

        yield start


@pytest.fixture
def start_server(edition, start_server, request):
    return request.getfixturevalue("start_app") if edition == "app" else start_server


# Not for the session: while Playwright runs, its event loop would be in other tests' way.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, HOST_RULE, QUICK_START)


@pytest.fixture
def visit(browser, edition):
    """Opens a page as a new device. The test fails if any page had an error or left the server."""
    pages = []

    def open_one(*args, **kwargs):
        pages.append(open_page(browser, *args, **kwargs))
        return wait_for_python(pages[-1]) if edition == "app" else pages[-1]

    yield open_one
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert problems == []
