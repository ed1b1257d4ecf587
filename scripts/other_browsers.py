"""Plays both editions in WebKit and Firefox. `scripts/other-browsers` sets it up and runs it."""

import os
import re
import shutil
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.remote.webdriver import WebDriver

from silentsix.puzzles.position import Position, plays
from silentsix.puzzles.solver import WON, outcome
from silentsix.rules import Card
from tests.browser.decks import SHOWCASE
from tests.browser.driving import CORNER, FIND_SPOT, WANTED
from tests.browser.solving import ON_TURN, SHOWING
from tests.serving import ROOT, Server
from tests.static_host import StaticHost

PICTURES = ROOT / "dist" / "other-browsers"
PATIENCE_SECONDS = 180
SILENT_TURN = ".silent .card.fits"
# WebKit's driver tells of no errors, so this goes at the top of each edition's first script.
WATCH = """window.problems = [];
addEventListener("error", (e) => problems.push(e.message ?? e.target.outerHTML), true);
addEventListener("unhandledrejection", (e) => problems.push(String(e.reason)));
addEventListener("securitypolicyviolation", (e) => problems.push(e.violatedDirective));
console.error = (...words) => problems.push(words.join(" "));
"""
# Firefox's log has those of workers too.
LOGGED_ERROR = re.compile("JavaScript error: http.*")
# In one call, or the goal could come between the two and be tapped away.
GOAL_OR_SPOT = f"(goal, wanted) => !!document.querySelector(goal) || ({FIND_SPOT})(wanted)"
IS_STILL = """() => !document.getAnimations().some((each) => each.playState === "running"
  && Number.isFinite(each.effect.getComputedTiming().endTime))"""


def webkit(log: Path) -> WebDriver:
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), log_output=str(log))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def firefox(log: Path) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    service = webdriver.FirefoxService(shutil.which("geckodriver"), log_output=str(log))
    return webdriver.Firefox(options, service)


class Page:
    def __init__(self, driver: WebDriver, name: str, log: Path) -> None:
        self.driver, self.name, self.log = driver, name, log

    def call(self, function: str, *arguments: object) -> Any:  # noqa: ANN401
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def check(self) -> None:
        logged = LOGGED_ERROR.findall(self.log.read_text(errors="replace"))
        # Nothing comes back from a page that is being left.
        if errors := (self.call("() => window.problems") or []) + logged:
            sys.exit("\n".join([f"{self.name}: the page had errors:", *errors]))

    def wait(self, what: str, is_true: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_true():
            self.check()
            if time.monotonic() > deadline:
                self.driver.save_screenshot(picture := PICTURES / f"{self.name}-stuck.png")
                sys.exit(f"{self.name}: waited in vain for {what}. See {picture}.")
            time.sleep(0.1)
        self.check()

    def reach(self, goal: str, by_tapping: str = ":not(*)") -> None:
        """Taps as often as it takes, since the page ignores a hasty tap."""

        def look_then_tap() -> bool:
            spot = self.call(GOAL_OR_SPOT, goal, [by_tapping, CORNER])
            if isinstance(spot, list):
                actions = ActionBuilder(self.driver, duration=0)
                actions.pointer_action.move_to_location(*spot).click()
                actions.perform()
            return spot is True

        self.wait(goal, look_then_tap)

    def report(self, scene: str) -> None:
        self.wait("motion to end", lambda: self.call(IS_STILL))
        self.driver.save_screenshot(PICTURES / f"{self.name}-{scene}.png")
        if not self.call("() => 'problems' in window"):
            sys.exit(f"{self.name}: nothing watched this page for errors")
        print(f"{self.name} {self.driver.capabilities['browserVersion']}: {scene}", flush=True)


def start_game(page: Page) -> None:
    page.reach(".offer", ".ways .go")
    page.reach(".start", ".offer > .button:not(.go)")
    page.reach(".hand .card", ".start:last-child")
    page.reach(SILENT_TURN, WANTED)


def solve_puzzle(page: Page) -> None:
    page.reach(".map", '.ways .button:has([href="#path"])')
    page.reach(".an-idea", '[data-step-id="color-1"]')
    page.reach(ON_TURN, ".an-idea .go")
    while page.call(SHOWING)[0]:
        page.reach(ON_TURN)
        own, others, (top,) = (tuple(map(Card, cards)) for cards in page.call(SHOWING))
        options = plays(Position(own, others, top)).items()
        best = next(play.card for play, after in options if outcome(after) == WON)
        card = f'.hand [data-card="{best}"]'
        page.reach(f"body:not(:has({card}))", card)
    page.reach('.solved .stars-won[data-stars="3"]')


def play(page: Page, parts: Path, folder: Path) -> None:
    with Server(folder / "data", [SHOWCASE], tempo=0.2) as server:
        page.driver.get(server.url)
        start_game(page)
        page.report("server-silence")
        page.reach(".result", WANTED)
        page.report("server-result")
        page.driver.get("about:blank")

    with StaticHost(parts, folder / "app", [SHOWCASE], tempo=0.2) as host:
        host.publish("js/editions/app/guard.js", lambda text: WATCH + text)
        page.driver.get(host.url)
        page.reach('.offline [href="#check"]')
        page.report("app-kept")
        start_game(page)
    cards = page.call(SHOWING)
    # Firefox's driver has only a forced reload, which goes round the service worker.
    page.call("() => { document.documentElement.id = 'before'; location.reload() }")
    page.reach(f":root:not(#before) {SILENT_TURN}")
    if page.call(SHOWING) != cards:
        sys.exit(f"{page.name}: the reload changed the cards from {cards} to {page.call(SHOWING)}")
    page.report("app-reloaded-offline")
    page.reach(".result", WANTED)
    page.report("app-result")
    page.driver.get(host.url)
    solve_puzzle(page)
    page.report("app-puzzle")


def watch_the_server(folder: Path) -> None:
    """Servers started after this run from a copy of the package."""
    script = shutil.copytree(ROOT / "src", folder) / "silentsix/web/js/editions/server.js"
    script.write_bytes(WATCH.encode() + script.read_bytes())
    os.environ["PYTHONPATH"] = str(folder)


def main() -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("Firefox calls home, so this needs a network with only loopback.")
    os.environ["SE_OFFLINE"] = "true"
    browsers = {"webkit": webkit, "firefox": firefox}
    work, names = Path(sys.argv[1]), sys.argv[2:] or browsers
    if not set(names) <= set(browsers):
        sys.exit("Usage: scripts/other-browsers [webkit] [firefox]")
    PICTURES.mkdir(parents=True, exist_ok=True)
    watch_the_server(work / "src")
    for name in names:
        with browsers[name](log := work / f"{name}.log") as driver:
            driver.set_window_size(1024, 768)
            play(Page(driver, name, log), work / "parts", work / name)


if __name__ == "__main__":
    main()
