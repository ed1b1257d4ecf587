"""How long `import silentsix` takes, and how long `silentsix serve` takes to answer.

Each run is a new process, with bytecode cached as it is after an install. Exits with 1 if a
median misses its target.
"""

import http.client
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

RUNS = 15
HOST = "127.0.0.1"
# The second also loads the names that wait for their first use.
IMPORTS = ("import silentsix", "from silentsix import *")


def import_seconds(statement: str) -> float:
    code = f"from time import perf_counter as now; start = now(); {statement}; print(now() - start)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def serve_seconds() -> float:
    """From starting the process, with an empty data folder, to the first 200 at /healthz."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        options = ["--host", HOST, "--port", str(port), "--data", data, "--no-browser"]
        command = [sys.executable, "-m", "silentsix", "serve", *options]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                while not is_healthy(port):
                    if server.poll() is not None or time.perf_counter() > start + 60:
                        sys.exit("The server did not start.")
                    time.sleep(0.005)
                return time.perf_counter() - start
            finally:
                server.terminate()


def is_healthy(port: int) -> bool:
    connection = http.client.HTTPConnection(HOST, port, timeout=10)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


def measure_all() -> bool:
    is_met = True
    for name, measure, target_ms in [
        *((statement, partial(import_seconds, statement), 100) for statement in IMPORTS),
        ("serve, to the first 200", serve_seconds, 1000),
    ]:
        measure()  # Writes the bytecode.
        times = [measure() * 1000 for _ in range(RUNS)]
        median = statistics.median(times)
        spread = f"{min(times):.0f} to {max(times):.0f}"
        print(f"{name}: median {median:.0f} ms ({spread}) of {RUNS}, target {target_ms} ms")
        is_met &= median < target_ms
    return is_met


def main() -> None:
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        sys.exit(0 if measure_all() else 1)


if __name__ == "__main__":
    main()
