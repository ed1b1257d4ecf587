"""From opening the app to the first hand, and from a tap to its saved result."""

import os
import shutil
import signal
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler

from playwright.sync_api import Page

from benchmarks.app.device import AFTER_EACH_UPDATE, Device
from scripts.app.parts import PYODIDE
from tests.browser.driving import WANTED, press, start_solo, step, wait_for_python

LAPS = 5
MOST_START_RATIO = 1.0
TAPS = 100
MOST_TAP_MS = 50

BARE = {
    "index.html": """<script>new Worker("worker.js", { type: "module" }).onmessage = () =>
        { document.body.innerHTML = "<p class=started>Python</p>" }</script><body>""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
        await loadPyodide(); postMessage(0);""",
}
WATCH_START = """window.firstSeen = {};
new MutationObserver(() => {
  for (const part of [".started", ".ways .go", ".shuffling", ".hand .card"]) {
    if (document.querySelector(part)) firstSeen[part] ??= performance.now();
  }
}).observe(document, { childList: true, subtree: true })"""
WATCH_TAPS = """window.tapTimes = [];
let lifted;
addEventListener("pointerup", (event) => { lifted = event.timeStamp }, true);
function shown({ ack }) {
  document.body.offsetHeight;
  if (ack) tapTimes.push(performance.now() - lifted);
}"""
PYTHONS_PACE = """() => {
  const start = performance.now();
  pyodide.runPython("sum(n * n for n in range(1_000_000))");
  return performance.now() - start;
}"""


def start(device: Device) -> bool:
    with device.web_host(tempo=None) as host:
        shutil.copytree(PYODIDE, bare := host.site.parent / "bare")
        for name, text in BARE.items():
            (bare / name).write_text(text)
        host.intercept = _allow_caching
        page, laps = device.launch(WATCH_START, motion="no-preference"), []
        for _ in range(1 + LAPS):
            _open(page, f"{host.url}../bare/")
            page.locator(".started").wait_for()
            seen = page.evaluate("firstSeen")
            _open(page, host.url)
            page.locator(".ways .big").last.click()
            if not laps:
                press(page, "I know how")
            page.locator(".start").first.click()
            page.locator(".hand .card").first.wait_for()
            laps.append(seen | page.evaluate("firstSeen"))
        page.context.close()
    del laps[0]  # It fills the caches.
    ms = {part: statistics.median(lap[part] for lap in laps) for part in laps[0]}
    ratios = sorted(lap[".hand .card"] / lap[".started"] for lap in laps)
    ratio = statistics.median(ratios)
    print(f"A bare Pyodide starts in {ms['.started']:.0f} ms")
    print(f"The first screen shows at {ms['.ways .go']:.0f} ms")
    print(f"Two taps later, cards are being shuffled at {ms['.shuffling']:.0f} ms")
    print(
        f"The first hand shows at {ms['.hand .card']:.0f} ms: {ratio:.2f} times the bare start"
        f" ({ratios[0]:.2f} to {ratios[-1]:.2f}; target {MOST_START_RATIO})"
    )
    return ratio <= MOST_START_RATIO


def _allow_caching(handler: SimpleHTTPRequestHandler) -> bool:
    end_headers = handler.end_headers
    if "/bare/" in handler.path:
        header = ("Cache-Control", "max-age=3600")
        handler.end_headers = lambda: (handler.send_header(*header), end_headers())
    return False


def _open(page: Page, url: str) -> None:
    page.goto("about:blank")
    page.wait_for_timeout(300)
    page.goto(url, wait_until="commit")


def taps(device: Device) -> bool:
    with device.web_host(tempo=0.02) as host:
        page = device.launch(WATCH_TAPS + AFTER_EACH_UPDATE, race=False, target=1000)
        page.goto(host.url)
        start_solo(wait_for_python(page))
        usual_pace, p95 = _pace(page), _tap_p95(page)
        print(f"Tap to saved update: p95 {p95:.0f} ms of {TAPS} taps (target {MOST_TAP_MS})")
        with _slowed(device.process.pid):
            slower, slow_p95 = _pace(page) / usual_pace, _tap_p95(page)
        print(f"With Python {slower:.1f} times slower, and the page too: p95 {slow_p95:.0f} ms")
        page.context.close()
    return p95 <= MOST_TAP_MS


def _pace(page: Page) -> float:
    return statistics.median(page.workers[0].evaluate(PYTHONS_PACE) for _ in range(3))


def _tap_p95(page: Page) -> float:
    page.evaluate("tapTimes.length = 0")
    while len(times := page.evaluate("tapTimes")) < TAPS:
        step(page, f".result .go, {WANTED}")
        time.sleep(0.1)
    return statistics.quantiles(times, n=20)[-1]


@contextmanager
def _slowed(group: int) -> Iterator[None]:
    """Stops the whole browser for 3 ms in every 4. Its own throttle would not slow a worker."""
    is_over = threading.Event()

    def brake() -> None:
        while not is_over.wait(0.001):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(0.003)
            os.killpg(group, signal.SIGCONT)

    (braking := threading.Thread(target=brake)).start()
    try:
        yield
    finally:
        is_over.set()
        braking.join()
