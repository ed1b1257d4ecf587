"""Takes the data folder and a port, and serves until told to stop."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import uvicorn

from silentsix.server.app import create_app
from silentsix.server.database import StartError, open_database
from silentsix.server.options import DEFAULT_PORT, Options
from silentsix.server.rooms import Rooms
from silentsix.server.store import Store
from silentsix.table import Dealer

MAX_MESSAGE_BYTES = 4096
PORTS_TO_TRY = 20


def run(
    options: Options,
    on_listening: Callable[[Options], None],
    new_dealer: Callable[[], Dealer] = Dealer,
) -> None:
    """`on_listening` gets the options with the port filled in. Raises `StartError`."""
    with open_database(options.data) as database, _listen(options) as listener:
        options = replace(options, port=listener.getsockname()[1])
        config = uvicorn.Config(
            create_app(options, Rooms(Store(database), new_dealer)),
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_per_message_deflate=False,
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="warning",
            timeout_graceful_shutdown=2,
        )
        # uvicorn shuts down on Ctrl-C, and then raises it again.
        with suppress(KeyboardInterrupt):
            on_listening(options)
            uvicorn.Server(config).run([listener])


def _listen(options: Options) -> socket.socket:
    host = options.host
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    nearby = [*range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY), 0]
    for port in nearby if options.port is None else [options.port]:
        try:
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            # Windows says "access denied" of a port that is reserved or held exclusively.
            if options.port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
                continue
            cause = str(error.strerror).partition(" (while")[0]
            raise StartError(f"Cannot listen on {host}, port {port}: {cause}.") from None
        # Accepted sockets inherit this; asyncio sets it only on sockets that it made itself.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise StartError(f"Cannot find a free port on {host}.")
