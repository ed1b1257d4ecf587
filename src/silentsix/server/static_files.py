"""Serves the browser client from memory, compressed once, so a crowd's first load costs little."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from silentsix.speech_model import model_files

WEB = Path(__file__).parent.parent / "web"

# Not `mimetypes`: on Windows that reads the registry, which often has the wrong type for scripts.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".safetensors": "application/octet-stream",
}


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str


@cache
def _paths() -> dict[str, Path]:
    files = (path for path in WEB.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(WEB).as_posix(): path for path in files} | model_files()


@cache
def _load(path: Path) -> _File:
    plain = path.read_bytes()
    return _File(plain, gzip.compress(plain), f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"')


async def serve_file(request: Request) -> Response:
    path = _paths().get(request.path_params["name"] or "index.html")
    if path is None:
        raise HTTPException(404)
    file = _load(path)
    # Always revalidated, so that an upgraded server never meets yesterday's client.
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if file.tag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    media_type = MEDIA_TYPES.get(path.suffix, "text/plain")
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(file.packed, 200, headers, media_type)
    return Response(file.plain, 200, headers, media_type)
