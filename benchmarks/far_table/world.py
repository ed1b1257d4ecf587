"""The servers, the homes and their browsers."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright

from benchmarks.far_table.network import SERVERS, Home, Internet, inside
from scripts.app.parts import gather
from scripts.app.servers import Servers
from scripts.chromium import FLAGS, find
from tests.browser.driving import open_page
from tests.browser.sounds import microphone_flags, quiet, wav
from tests.static_host import SUB_PATH, StaticHost

HOMES = 4
PATIENCE_MS = 60_000
MOSQUITTO = """user root
allow_anonymous true
set_tcp_nodelay true
listener 1883 127.0.0.1
listener 8081
protocol websockets
socket_domain ipv4
certfile {0}
keyfile {1}
"""
COTURN = f"""-n --listening-ip {SERVERS} --no-tls --no-dtls --no-cli --lt-cred-mech --realm test
    --user six:secret --log-file stdout --pidfile turn.pid --db turn.db"""
CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"


class World:
    def __init__(self, cleanup: ExitStack, playwright: Playwright, folder: Path) -> None:
        self._cleanup, self._folder = cleanup, folder
        self.internet = Internet(cleanup)
        self.homes = [Home(self.internet, number) for number in range(HOMES)]
        gather(folder / "parts")
        keys = [str(folder / name) for name in ("certificate.pem", "key.pem")]
        openssl = ["openssl", *CERTIFICATE.split(), "-out", keys[0], "-keyout", keys[1]]
        subprocess.run(openssl, check=True, capture_output=True)
        (folder / "mosquitto.conf").write_text(MOSQUITTO.format(*keys))
        self.start_relay()
        self._start("turnserver", *COTURN.split())
        self._start(
            sys.executable, str(Path(__file__).with_name("web_host.py")), SERVERS, ".", *keys
        )
        self.browsers = [self._launch(playwright, number) for number in range(HOMES)]

    def start_relay(self) -> None:
        self.relay = self._start("mosquitto", "-c", "mosquitto.conf")

    def publish(self, name: str, decks: Sequence[object] = (), *, has_turn: bool = False) -> str:
        """The built app's address. Its shuffles are seeded, and its pauses are the real ones."""
        servers = Servers(
            # The first is down, as a public one may be.
            relays=(f"wss://{SERVERS}:9", f"wss://{SERVERS}:8081"),
            stun=(f"stun:{SERVERS}:3478",),
            turn=(f"turn:six:secret@{SERVERS}:3478",) if has_turn else (),
        )
        StaticHost(self._folder / "parts", self._folder / name, decks, tempo=1, servers=servers)
        return f"https://{SERVERS}/{name}/site/{SUB_PATH}/"

    def microphone(self, home: int) -> Path:
        return self._folder / f"microphone{home}.wav"

    def open(self, home: int, url: str, *scripts: str, **prefs: object) -> Page:
        """As a device that has never been here before."""
        page = open_page(self.browsers[home], "about:blank", prefs={"muted": True, **prefs})
        page.set_default_timeout(PATIENCE_MS)
        for script in scripts:
            page.add_init_script(script)
        page.goto(url, wait_until="commit")
        return page

    @contextmanager
    def asleep(self, home: int) -> Iterator[None]:
        """Stops the home's browser, which leads a process group of its own."""
        group = int((self._folder / f"chromium{home}.pid").read_text())
        os.killpg(group, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(group, signal.SIGCONT)

    def reset(self) -> None:
        self.internet.delay = self.internet.loss = 0
        self.internet.cut.clear()
        for home, browser in zip(self.homes, self.browsers, strict=True):
            home.set_nat(is_strict=False)
            for context in browser.contexts:
                context.close()

    def _start(self, *command: str) -> subprocess.Popen[bytes]:
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = tuple(inside(self.internet.servers, *command))
        process = self._cleanup.enter_context(subprocess.Popen(command, cwd=self._folder, **silent))
        self._cleanup.callback(process.kill)
        return process

    def _launch(self, playwright: Playwright, home: int) -> Browser:
        command = shlex.join(inside(self.homes[home].device, str(find(playwright))))
        program = self._folder / f"chromium{home}"
        program.write_text(f'#!/bin/sh\necho $$ > "$0.pid"\nexec {command} "$@"\n')
        program.chmod(0o755)
        self.microphone(home).write_bytes(wav(quiet(1)))
        flags = [*FLAGS, *microphone_flags(self.microphone(home))]
        flags += ["--ignore-certificate-errors", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        return self._cleanup.enter_context(browser)
