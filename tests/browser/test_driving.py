"""The tests' own finger."""

from playwright.sync_api import expect

from tests.browser.driving import CORNER, FIND_SPOT, go_to, wait_until


def test_a_tap_whose_target_has_gone_lands_on_nothing_else(server, visit):
    page = visit(f"{server.url}#/play")
    wait_until(page, lambda: page.evaluate(FIND_SPOT, [".start", CORNER]))
    go_to(page)
    box = page.locator(".ways .go").bounding_box()
    page.evaluate("clicks = 0; document.addEventListener('click', () => { clicks += 1 }, true)")
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    assert page.evaluate("clicks") == 0
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".offer")).to_be_visible()
