"""Retakes the README's pictures: `uv run --group dev python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.chromium import launch
from tests.browser.decks import SHOWCASE
from tests.browser.driving import IN_MOTION, card, go_to, open_page, play, start_solo
from tests.serving import Server

FOLDER = Path(__file__).parent.parent / "docs" / "images"
SETTLE_MS = 3000


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, [SHOWCASE]) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        laptop = open_page(browser, server.url, {"width": 1200, "height": 720}, **IN_MOTION)
        start_solo(laptop, bots=3)
        laptop.wait_for_timeout(SETTLE_MS)
        laptop.screenshot(path=FOLDER / "laptop.png")

        phone = open_page(browser, server.url, {"width": 375, "height": 720}, **IN_MOTION)
        start_solo(phone, bots=3)
        play(phone, "R6")
        expect(card(phone, "G7")).to_contain_class("fits")
        phone.wait_for_timeout(SETTLE_MS)
        phone.screenshot(path=FOLDER / "phone.png")

        go_to(phone, "path")
        phone.wait_for_timeout(SETTLE_MS)
        phone.screenshot(path=FOLDER / "path.png")


if __name__ == "__main__":
    main()
