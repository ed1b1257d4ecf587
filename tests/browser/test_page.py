from io import BytesIO
from random import Random

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.driving import PHONE, play_until, start_solo, step

TRANSFERRED = (
    """performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"""
)
SHOW_FIRST = """(selectors) => selectors.find((selector) => {
  const found = document.querySelector(selector);
  found?.scrollIntoView({ block: "nearest" });
  return found;
})"""


def test_the_first_load_is_under_300_kb_with_a_game_on_the_table(server, visit):
    page = visit(server.url)
    start_solo(page)
    page.wait_for_load_state("networkidle")
    assert 50_000 < page.evaluate(TRANSFERRED) < 300_000


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_deck_prints_at_poker_size_on_twelve_pages_and_the_leaflet_on_one(server, visit, paper):
    # German has the longest leaflet.
    page = visit(f"{server.url}#/print", {"width": 794, "height": 1000}, locale="de")
    faces = page.locator(".faces-side use")
    expect(faces).to_have_count(48)
    assert len(set(faces.evaluate_all("uses => uses.map(use => use.href.baseVal)"))) == 48
    expect(page.locator(".backs-side use")).to_have_count(48)
    page.emulate_media(media="print")
    box = page.locator(".slot .card-art").first.bounding_box()
    assert (box["width"] / 96, box["height"] / 96) == pytest.approx((3.5, 2.5), abs=0.01)

    pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
    texts = [each.extract_text() for each in pages]
    assert [bool(text.strip()) for text in texts] == [False] * 12 + [True]
    assert "Silent Six" in texts[-1]
    assert "passt." in texts[-1]


@pytest.mark.parametrize(("seed", "motion"), [(1, "no-preference"), (2, "reduce")])
def test_random_tapping_never_gets_stuck(server, visit, seed, motion):
    page = visit(server.url, prefs={"bot": "clever"}, has_touch=True, reduced_motion=motion)
    page.on("filechooser", lambda _: None)
    page.evaluate("void (window.print = () => {})")
    start_solo(page, bots=2)
    rng = Random(seed)
    for _ in range(150):
        page.touchscreen.tap(rng.randrange(PHONE["width"]), rng.randrange(PHONE["height"]))

    # Wherever that led, the pictures lead back to a game that can be finished.
    ways_on = [
        ".paused .go",
        ".offer .go",
        ".dialog-top .button",
        ".tools .go",
        ".ways .go",
        ".start",
        ":is(.sheet, .path-page) .bar .button",
        # With "I'll find it" switched on, nothing glows before a miss.
        ".board:has(.prompt.call) .card",
    ]

    def find_the_way(page):
        if not step(page) and (way := page.evaluate(SHOW_FIRST, ways_on)):
            step(page, way)

    play_until([page], ".result", step=find_the_way)
    expect(page.locator(".result .go.big")).to_be_enabled()
