"""Kills the whole browser as a puzzle's stars are shown, and looks for them on the map."""

import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler
from random import Random

from playwright.sync_api import Error, Page

from benchmarks.app.device import Device, kill_after
from silentsix import puzzles
from tests.browser.driving import SKIP_LANDING
from tests.browser.solving import solve, tap

KILLS = 20
# The page stands still until it is answered. With no wait for the last card to land, the stars
# come a second sooner after their saving than they do for a child.
REPORT = f"""{SKIP_LANDING}
new MutationObserver((_, observer) => {{
  const won = document.querySelector(".stars-won");
  if (!won) return;
  observer.disconnect();
  const request = new XMLHttpRequest();
  request.open("GET", `shown?${{won.dataset.stars}}`, false);
  request.send();
}}).observe(document, {{ childList: true, subtree: true }})"""
ON_THE_MAP = """(steps) => Object.fromEntries(steps.map((step) =>
  [step.dataset.stepId, Number(step.ariaLabel.match(/(\\d) stars?$/)?.[1] ?? 0)]))"""


class Witness:
    def __init__(self, group: int, delay: float) -> None:
        self.stars = 0
        self.is_dead = threading.Event()
        self._group, self._delay = group, delay

    def hear(self, handler: SimpleHTTPRequestHandler) -> bool:
        if "/shown?" not in handler.path:
            return False
        self.stars = int(handler.path.partition("?")[2])
        kill_after(self._delay, self._group, self.is_dead)
        handler.send_response(204)
        handler.end_headers()
        return True


def run(device: Device) -> bool:
    shown: dict[str, int] = {}
    rng = Random(1)
    with device.web_host(tempo=0.02) as host:
        for life, puzzle in enumerate(puzzles.path()[: KILLS + 1]):
            page = device.launch(REPORT)
            page.goto(f"{host.url}#/path")
            page.locator(".map").wait_for()
            kept = page.locator(".step").evaluate_all(ON_THE_MAP)
            lost = sum(max(stars - kept[step], 0) for step, stars in shown.items())
            if lost or life == KILLS:
                break
            # Every other kill comes at once, and the rest within a tenth of a second.
            witness = Witness(device.process.pid, life % 2 * rng.uniform(0.001, 0.1))
            host.intercept = witness.hear
            with suppress(Error):
                _play(page, puzzle.id)
            if not witness.is_dead.wait(5):
                print(f"After {life} kills, {puzzle.id} could not be solved")
                return False
            shown[puzzle.id] = witness.stars
        page.context.close()
    print(f"{len(shown)} kills, with {sum(shown.values())} stars shown: {lost} lost (target 0)")
    return not lost


def _play(page: Page, puzzle: str) -> None:
    page.locator(f'[data-step-id="{puzzle}"]').click()
    if puzzle.endswith("-1"):
        tap(page, ".an-idea .go")
    solve(page)
