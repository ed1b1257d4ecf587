"""Kills the whole browser in mid-game, again and again, and looks for a shown move that is lost."""

import json
import threading
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler
from random import Random
from urllib.parse import unquote

from playwright.sync_api import Error

from benchmarks.app.device import AFTER_EACH_UPDATE, Device, kill_after
from tests.browser.driving import WANTED, start_solo, step, wait_for_python

KILLS = 50
# The page stands still until it is answered, so a kill can come in the instant after a showing.
REPORT = """function shown({ table, you }) {
  const request = new XMLHttpRequest();
  const position = [table.step, table.game.discards.at(-1), you.hands[0].cards];
  request.open("GET", `shown?${JSON.stringify(position)}`, false);
  request.send();
}"""


class Witness:
    def __init__(self) -> None:
        self.steps: set[int] = set()
        self.last: list = []
        self.losses = 0
        self.is_dead = threading.Event()
        self._is_back, self._group, self._left, self._delay = False, 0, 0, 0.0

    def arm(self, group: int, updates: int, delay: float) -> None:
        self._is_back, self._group, self._left, self._delay = bool(self.last), group, updates, delay
        self.is_dead.clear()

    def hear(self, handler: SimpleHTTPRequestHandler) -> bool:
        if "/shown?" not in handler.path:
            return False
        position = json.loads(unquote(handler.path.partition("?")[2]))
        # A move may be saved and not yet shown.
        if self._is_back and not _follows(position, self.last):
            print(f"Shown {self.last}, but came back to {position}")
            self.losses += 1
        self._is_back, self.last = False, position
        self.steps.add(position[0])
        self._left -= 1
        if self._left == 0:
            kill_after(self._delay, self._group, self.is_dead)
        handler.send_response(204)
        handler.end_headers()
        return True


def _follows(position: list, shown: list) -> bool:
    return position == shown or position[0] > shown[0]


def run(device: Device) -> bool:
    witness, rng, url = Witness(), Random(1), None
    with device.web_host(tempo=0.02) as host:
        host.intercept = witness.hear
        for life in range(KILLS + 1):
            page = device.launch(REPORT + AFTER_EACH_UPDATE, race=False, target=1000)
            # Every other kill comes at once, and the rest at any moment of the next moves.
            updates = rng.randint(3, 12) if life < KILLS else 0
            witness.arm(device.process.pid, updates, life % 2 * rng.uniform(0.001, 0.1))
            with suppress(Error):
                page.goto(url or host.url)
                if not url:
                    start_solo(wait_for_python(page))
                    url = page.url
                page.locator(".board").wait_for()
                deadline = time.monotonic() + 60
                while updates and not witness.is_dead.is_set() and time.monotonic() < deadline:
                    step(page, f".result .go, {WANTED}")
                    time.sleep(0.02)
            if updates and not witness.is_dead.wait(1):
                print(f"After {life} kills, the game did not go on")
                return False
        is_back = page.locator(".board").count() == 1
        page.context.close()
    shown = len(witness.steps)
    print(f"{KILLS} kills in {shown} shown moves: {witness.losses} lost a move (target 0)")
    return is_back and not witness.losses
