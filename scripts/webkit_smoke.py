"""Plays a game of each edition in WebKit, the engine of iPads and iPhones.

Not part of `scripts/test`. On Debian or Ubuntu, with the packages `webkit2gtk-driver` and `xvfb`:

    xvfb-run uv run --group dev --with selenium python -m scripts.webkit_smoke [SCREENSHOT_FOLDER]
"""

import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

from scripts.app.parts import gather
from tests.browser.decks import SHOWCASE
from tests.browser.driving import WANTED
from tests.serving import Server
from tests.static_host import StaticHost

PATIENCE_SECONDS = 180
WATCH_FOR_ERRORS = """
window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
"""


def tap_until(driver: webdriver.WebKitGTK, taps: str, goal: str) -> int:
    deadline, count = time.monotonic() + PATIENCE_SECONDS, 0
    while not driver.find_elements(By.CSS_SELECTOR, goal):
        if time.monotonic() > deadline:
            sys.exit(f"{goal} never appeared")
        time.sleep(0.4)
        # The table may move on between looking and tapping.
        with suppress(WebDriverException):
            target = driver.find_element(By.CSS_SELECTOR, taps)
            left = 16 - target.size["width"] // 2
            actions = webdriver.ActionChains(driver, duration=0)
            actions.move_to_element_with_offset(target, left, 0).click().perform()
            count += 1
    return count


def play(driver: webdriver.WebKitGTK, edition: str) -> None:
    driver.execute_script(WATCH_FOR_ERRORS)
    tap_until(driver, ".ways .go", ".offer")
    tap_until(driver, ".offer > .button:not(.go), .start:last-child", ".hand .card")
    taps = tap_until(driver, WANTED, ".silent .twins, .result")
    if len(sys.argv) > 1:
        time.sleep(1)
        driver.save_screenshot(Path(sys.argv[1]) / f"{edition}.png")
    taps += tap_until(driver, WANTED, ".result")
    if problems := driver.execute_script("return problems"):
        sys.exit(f"The {edition}'s page had errors: {problems}")
    version = driver.capabilities["browserVersion"]
    print(f"WebKit {version} finished a game on the {edition} in {taps} taps.")


def main() -> None:
    os.environ["SE_OFFLINE"] = "true"
    program = shutil.which("WebKitWebDriver") or sys.exit("Install webkit2gtk-driver first.")
    service = webdriver.WebKitGTKService(program)
    with (
        tempfile.TemporaryDirectory() as name,
        webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver,
    ):
        driver.set_window_size(1024, 768)
        with Server(Path(name) / "data", [SHOWCASE], tempo=0.2) as server:
            driver.get(server.url)
            play(driver, "server")
        gather(parts := Path(name) / "parts")
        with StaticHost(parts, Path(name) / "app", [SHOWCASE], tempo=0.2) as host:
            driver.get(host.url)
            tap_until(driver, ".nothing", '.offline [href="#check"]')
        driver.refresh()  # The web host has gone.
        play(driver, "app")
        driver.refresh()
        tap_until(driver, ".nothing", ".result")
        print("The app did that with no web host, and had the result after a reload.")


if __name__ == "__main__":
    main()
