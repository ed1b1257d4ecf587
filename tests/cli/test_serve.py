import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from silentsix.cli.serve import greeting
from silentsix.server.addresses import Address
from silentsix.server.options import DEFAULT_PORT, Options


@pytest.fixture
def silentsix(tmp_path):
    processes = []

    def start(*args, env=None):
        command = [sys.executable, "-m", "silentsix", "--host", "127.0.0.1", "--data", tmp_path]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = {**os.environ, **(env or {})}
        processes.append(subprocess.Popen([*command, *args], text=True, env=environment, **pipes))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def address(process):
    url = re.search(r"http://\S+", process.stdout.readline())[0]
    with urllib.request.urlopen(f"{url}healthz", timeout=20) as reply:
        assert reply.status == 200
    return url


def test_it_serves_by_default_and_ctrl_c_stops_it_cleanly(silentsix):
    process = silentsix("--port", "0", "--no-browser")
    address(process)
    process.send_signal(signal.SIGINT)
    assert (process.wait(timeout=20), process.stderr.read()) == (0, "")
    output = process.stdout.read()
    assert "this machine only" in output
    assert "Stopped" in output


def test_it_opens_the_browser_at_its_address(silentsix, tmp_path):
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo %s > {opened}.part; mv {opened}.part {opened}'"
    url = address(silentsix("--port", "0", env={"BROWSER": browser}))
    for _ in range(400):
        if opened.exists():
            break
        time.sleep(0.05)
    assert opened.read_text().strip() == url


def test_a_busy_default_port_moves_on(silentsix):
    with ExitStack() as stack:
        with suppress(OSError):  # Someone else holding it does just as well.
            stack.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        assert f":{DEFAULT_PORT}/" not in address(silentsix("--no-browser"))


def test_a_busy_chosen_port_is_an_error(silentsix):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        process = silentsix("--port", str(port), "--no-browser")
        errors = process.communicate(timeout=20)[1]
    assert process.returncode == 1
    assert errors == f"Cannot listen on 127.0.0.1, port {port}: Address already in use.\n"


def test_a_second_server_on_the_same_folder_is_refused(silentsix, tmp_path):
    address(silentsix("--port", "0", "--no-browser"))
    second = silentsix("--port", "0", "--no-browser")
    errors = second.communicate(timeout=20)[1]
    assert second.returncode == 1
    assert f"already running with the data folder {tmp_path}" in errors


def test_a_public_url_must_be_a_web_address(silentsix):
    process = silentsix("--public-url", "example.org")
    assert "whole address" in process.communicate(timeout=20)[1]
    assert process.returncode == 2


def test_by_default_it_says_that_the_home_network_can_reach_it():
    lines = greeting(Options(data=Path(), port=6610), [Address("http://192.168.1.5:6610/")])
    assert "on your network" in lines[1]
    assert "http://192.168.1.5:6610/" in lines[1]
    assert "--host 127.0.0.1" in lines[2]
