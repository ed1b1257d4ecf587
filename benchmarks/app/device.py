"""A browser with its profile on the disk, and a web host that it gets the app from."""

import json
import os
import signal
import threading
from pathlib import Path

import psutil
from playwright.sync_api import Page, Playwright

from scripts.chromium import launch_with_profile
from tests.browser.driving import PHONE, SKIP_WAITS, settings
from tests.static_host import StaticHost

# Calls the script's `shown` with each update, as soon as the page has put it on the screen.
AFTER_EACH_UPDATE = """{
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", { set(listener) {
    set.call(this, (event) => {
      listener(event);
      const message = JSON.parse(event.data[2]);
      if (message.type === "update") shown(message);
    });
  }});
}"""


def kill_after(delay: float, group: int, is_dead: threading.Event) -> None:
    """With no delay, the browser is dead before this returns."""

    def kill() -> None:
        os.killpg(group, signal.SIGKILL)
        is_dead.set()

    threading.Timer(delay, kill).start() if delay else kill()


class Device:
    def __init__(self, playwright: Playwright, parts: Path, folder: Path) -> None:
        self._playwright, self._parts, self._folder = playwright, parts, folder

    def web_host(self, tempo: float | None) -> StaticHost:
        return StaticHost(self._parts, self._folder, tempo=tempo)

    def launch(self, script: str = "", motion: str = "reduce", **chosen: object) -> Page:
        """`script` runs in every page, and `chosen` are the settings of its games."""
        profile, look = self._folder / "profile", {"viewport": PHONE, "reduced_motion": motion}
        context = launch_with_profile(self._playwright, profile, **look)
        context.set_default_timeout(120_000)
        prefs = json.dumps(json.dumps(settings(**chosen)))
        context.add_init_script(f"try {{ localStorage.silentsix ??= {prefs} }} catch {{}}")
        context.add_init_script(f"{SKIP_WAITS};{script}")
        return context.pages[0]

    @property
    def process(self) -> psutil.Process:
        """The browser's first process, which leads a group of all the others."""
        flag = f"--user-data-dir={self._folder / 'profile'}"
        ours = psutil.Process().children(recursive=True)
        return next(each for each in ours if flag in each.as_dict(["cmdline"])["cmdline"])
