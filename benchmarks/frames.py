"""Times the page's frames through a game at quick pace: `python -m benchmarks.frames`.

Chromium draws without a graphics card here. Exits with 1 if too many frames are late.
"""

import sys
import tempfile

from playwright.sync_api import sync_playwright

from scripts.chromium import launch
from tests.browser import driving
from tests.serving import Server

FRAME_MS = 1000 / 60
ON_TIME = 0.95
WATCH = """() => {
  window.frameTimes = [];
  const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


def main() -> int:
    is_met = True
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, tempo=1.0) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name, size in (("phone", driving.PHONE), ("laptop", driving.LAPTOP)):
            prefs = driving.settings(pace="quick")
            page = driving.open_page(browser, server.url, size, prefs, **driving.IN_MOTION)
            page.evaluate(WATCH)
            driving.start_solo(page, bots=3)
            driving.play_until([page], ".result")
            page.wait_for_timeout(3000)
            times = page.evaluate("frameTimes")
            page.context.close()
            due = round((times[-1] - times[0]) / FRAME_MS) + 1
            share = len(times) / due
            print(f"{name}: {len(times):,} of {due:,} frames ({share:.1%}), target {ON_TIME:.0%}")
            is_met &= share >= ON_TIME
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
