"""Raw touches. Playwright's own wait until a control is ready, which no child does."""

import time

from tests.browser.driving import CORNER, PAUSE_MS


def take_the_clock(page):
    """Events keep their true times, or a tap's click could seem to come long after the tap."""
    page.evaluate("window.stamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp'), 0")
    page.clock.install()
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', stamp), 0")


class Fingers:
    """Touches a page whose clock is the test's, so that a busy machine cannot stretch a gap."""

    def __init__(self, page):
        self.page = page
        self._session = page.context.new_cdp_session(page)
        self._down = {}

    def stop_the_clock(self):
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)
        return self

    def wait(self, ms=PAUSE_MS):
        self.page.clock.run_for(ms)

    def spot(self, target):
        """The middle of a locator, or the part of a card that shows."""
        box = target.bounding_box()
        if target.get_attribute("data-card"):
            return box["x"] + CORNER["x"], box["y"] + CORNER["y"]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def down(self, spot, finger=0):
        self._send("touchStart", finger, spot)

    def move(self, spot, finger=0):
        self._send("touchMove", finger, spot)

    def up(self, finger=0, seconds_later=0):
        event = {"type": "touchEnd", "touchPoints": [self._down.pop(finger)]}
        if seconds_later:
            event["timestamp"] = time.time() + seconds_later
        self._session.send("Input.dispatchTouchEvent", event)

    def tap(self, spot):
        self.down(spot)
        self.up()

    def drag(self, start, end):
        self.down(start)
        for share in (0.2, 0.5, 0.8, 1):
            self.move([a + (b - a) * share for a, b in zip(start, end, strict=True)])
        self.up()

    def _send(self, kind, finger, spot):
        self._down[finger] = {"x": spot[0], "y": spot[1], "id": finger}
        event = {"type": kind, "touchPoints": list(self._down.values())}
        self._session.send("Input.dispatchTouchEvent", event)
