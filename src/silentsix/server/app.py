"""Puts the web application together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from silentsix.server import api
from silentsix.server.headers import security_headers
from silentsix.server.options import Options
from silentsix.server.rooms import Rooms
from silentsix.server.sockets import serve_socket
from silentsix.server.worker import Worker
from silentsix.table import RefusalError

WEB = Path(__file__).parent.parent / "web"
MAX_BODY_BYTES = 1_000_000
MOST_WAITING_REPLAYS = 40

# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def create_app(options: Options, rooms: Rooms) -> Starlette:
    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)

    analyst = Worker(MOST_WAITING_REPLAYS)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(rooms.clear_old_tables())
        yield
        sweeper.cancel()
        rooms.thinker.close()
        analyst.close()

    app = Starlette(
        routes=[
            *api.ROUTES,
            WebSocketRoute("/ws", serve_socket),
            Mount("/", StaticFiles(directory=WEB, html=True)),
        ],
        middleware=[Middleware(security_headers), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={RefusalError: api.on_refusal},
        lifespan=lifespan,
        max_body_size=MAX_BODY_BYTES,
    )
    app.state.options = options
    app.state.rooms = rooms
    app.state.analyst = analyst
    return app
