import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import launch
from tests.browser.driving import HOST_RULE, open_page

expect.set_options(timeout=15_000)


# Not for the session: while Playwright runs, its event loop would be in other tests' way.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, HOST_RULE)


@pytest.fixture
def visit(browser):
    """Opens a page as a new device. The test fails if any page had an error or left the server."""
    pages = []

    def open_one(*args, **kwargs):
        pages.append(open_page(browser, *args, **kwargs))
        return pages[-1]

    yield open_one
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert problems == []
