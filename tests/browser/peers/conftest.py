import subprocess
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from scripts.app.servers import Servers
from scripts.chromium import launch
from tests.browser.decks import QUICK_WIN
from tests.browser.driving import (
    QUICK_START,
)
from tests.browser.inviting import (
    ON_ONE_MACHINE,
)
from tests.serving import ROOT

FAKE_MICROPHONE = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, QUICK_START, *ON_ONE_MACHINE, *FAKE_MICROPHONE)


@pytest.fixture
def relay():
    command = [Path(sys.executable).with_name("node"), ROOT / "tests" / "relay.mjs"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        process.url, process.heard = f"ws://127.0.0.1:{int(process.stdout.readline())}", []
        reader = threading.Thread(target=process.heard.extend, args=[process.stdout])
        reader.start()
        process.stop = lambda: (process.stdin.close(), reader.join())
        yield process
        process.stop()


@pytest.fixture
def app(start_app, relay):
    return start_app([QUICK_WIN], servers=Servers(relays=(relay.url,)))
