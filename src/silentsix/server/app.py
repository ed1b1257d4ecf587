"""Puts the web application together."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.routing import Route, WebSocketRoute

from silentsix.server import api
from silentsix.server.doorman import Doorman
from silentsix.server.gate import Gate
from silentsix.server.headers import security_headers
from silentsix.server.options import Options
from silentsix.server.page import serve_page
from silentsix.server.rooms import Rooms
from silentsix.server.sockets import serve_socket
from silentsix.server.upkeep import collect_garbage
from silentsix.server.worker import Worker
from silentsix.table import RefusalError

MOST_WAITING_REPLAYS = 40
REPORT_SECONDS = 600

log = logging.getLogger(__name__)


def create_app(options: Options, rooms: Rooms) -> Starlette:
    gate, analyst = Gate(options), Worker(MOST_WAITING_REPLAYS)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        chores = [
            rooms.clear_old_tables(options.keep_days),
            collect_garbage(),
            _report(rooms, gate),
        ]
        tasks = [asyncio.create_task(chore) for chore in chores]
        log.info("Listening on %s, port %s.", options.host, options.port)
        yield
        for task in tasks:
            task.cancel()
        rooms.thinker.close()
        analyst.close()
        log.info("Stopped.")

    app = Starlette(
        routes=[
            *api.ROUTES,
            WebSocketRoute("/ws", serve_socket),
            Route("/{name:path}", serve_page),
        ],
        middleware=[Middleware(security_headers), Middleware(Doorman, options, gate)],
        exception_handlers={
            RefusalError: api.on_refusal,
            ClientDisconnect: api.on_disconnect,
        },
        lifespan=lifespan,
        max_body_size=options.limits.record_bytes,
    )
    app.state.options = options
    app.state.rooms = rooms
    app.state.gate = gate
    app.state.analyst = analyst
    return app


async def _report(rooms: Rooms, gate: Gate) -> None:
    while True:
        await asyncio.sleep(REPORT_SECONDS)
        log.info("%d tables and %d sockets are open.", rooms.open_count, gate.sockets.total)
