"""What a page asks for over HTTP. A device's token comes in a header, never in the URL."""

import asyncio
from collections.abc import Callable
from typing import cast
from urllib.parse import unquote

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from silentsix.host import messages
from silentsix.host.host import Host
from silentsix.host.interfaces import Job
from silentsix.server import addresses
from silentsix.server.rate_limits import RateLimiter, address_of
from silentsix.table import RefusalError
from silentsix.table.refusal import require
from silentsix.table.setup import Device
from silentsix.table.views import refused

COOKIE = "silentsix"
COOKIE_SECONDS = 400 * 86_400
"""The longest that browsers allow. Each visit starts it again."""

_STATUS = {
    **dict.fromkeys(["passphrase_needed", "wrong_passphrase", "wrong_key"], 403),
    **dict.fromkeys(["no_such_table", "no_such_game", "no_such_player", "not_found"], 404),
    "too_large": 413,
    "server_error": 500,
    **dict.fromkeys(["too_fast", "too_many_guesses"], 429),
    **dict.fromkeys(["busy", "server_full", "damaged_table", "damaged_database"], 503),
    "cannot_save": 507,
}


async def health(_request: Request) -> Response:
    return PlainTextResponse("ok")


async def home(request: Request) -> Response:
    return json_response(_host(request).home(_device(request)))


async def games(request: Request) -> Response:
    which, skip = request.query_params.get("list", ""), _number(request, "skip", default=0)
    return json_response(_host(request).games(_device(request), which, skip))


async def remove_all(request: Request) -> Response:
    _host(request).remove_all(_device(request))
    return json_response({})


async def players(request: Request) -> Response:
    return json_response(_host(request).players(_device(request)))


async def edit_player(request: Request) -> Response:
    device, id_ = _device(request), request.path_params["id"]
    changes = messages.changes(await _body(request))
    if changes.get("new"):
        _limiter(request).new_row(address_of(request.scope))
    return json_response(_host(request).edit_player(device, id_, changes))


async def remove_player(request: Request) -> Response:
    return json_response(_host(request).remove_player(_device(request), request.path_params["id"]))


async def device_token(request: Request) -> Response:
    """A cookie outlasts a browser's script storage and a change of port, so it holds a copy."""
    token, kept = _bearer(request), request.cookies.get(COOKIE, "")
    if not _host(request).storage.knows(_device(request)) and messages.TOKEN.fullmatch(kept):
        token = kept
    response, public = json_response({"token": token}), request.app.state.options.public_url
    is_https = request.url.scheme == "https" or f"{public}/".startswith(
        f"https://{request.url.netloc}/"
    )
    # With no path, browsers send it back to this route's folder alone, under any sub-path.
    response.set_cookie(
        COOKIE, token, COOKIE_SECONDS, path=None, secure=is_https, httponly=True, samesite="strict"
    )
    return response


async def all_tables(request: Request) -> Response:
    _limiter(request).require_owner(address_of(request.scope), _bearer(request))
    return json_response(_host(request).storage.latest_tables())


async def take_over(request: Request) -> Response:
    _limiter(request).require_owner(address_of(request.scope), _bearer(request))
    _host(request).take_over(messages.device(await _body(request)), _code(request))
    return json_response({})


async def abandon(request: Request) -> Response:
    _host(request).abandon(_device(request), _code(request))
    return json_response({})


async def create_table(request: Request) -> Response:
    host, limiter, device = _host(request), _limiter(request), _device(request)
    limiter.new_table(address_of(request.scope), unquote(request.headers.get("x-passphrase", "")))
    wanted = messages.new_table(await _body(request))
    if host.table_count >= limiter.limits.tables:
        limiter.warn("tables")
    return json_response({"code": host.new_table(device, wanted)}, 201)


async def invitations(request: Request) -> Response:
    import segno  # Slow to import, and a solo game never needs it.

    _host(request).require_member(_device(request), code := _code(request))
    links = [
        (f"{address.url}#/table/{code}", address.interface)
        for address in addresses.for_others(request.app.state.options)
    ]
    return json_response(
        [
            {"url": url, "interface": name, "qr": segno.make_qr(url).svg_data_uri(light="#fff")}
            for url, name in links
        ]
    )


async def game_record(request: Request) -> Response:
    number = _game_number(request)
    text = _host(request).record(_device(request), _code(request), number)
    return json_response(msgspec.Raw(text))


async def remove_game(request: Request) -> Response:
    number = _game_number(request)
    _host(request).remove_game(_device(request), _code(request), number)
    return json_response({})


async def replay(request: Request) -> Response:
    return await _analyse(request, _host(request).replay, _number(request, "round", default=1))


async def chances(request: Request) -> Response:
    place = _number(request, "round", default=1), _number(request, "move", default=0)
    return await _analyse(request, _host(request).chances, *place)


async def _analyse(request: Request, ask: Callable[..., None], *place: int) -> Response:
    data, results = await _body(request), asyncio.Queue[Job]()
    async with _limiter(request).replay_turn(address_of(request.scope)):
        ask(data, *place, results.put_nowait)
        result = await results.get()
    return json_response(msgspec.Raw(result()))


async def on_error(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):  # No route has that path and method.
        content = msgspec.Raw(refused(RefusalError("not_found")))
        response = json_response(content, error.status_code)
        response.headers.update(error.headers or {})
        return response
    return refusal_response(
        error if isinstance(error, RefusalError) else RefusalError("server_error")
    )


async def on_disconnect(_request: Request, _error: Exception) -> Response:
    """A client that hangs up in mid-request is not worth a line in the log."""
    return Response(status_code=400)


def refusal_response(refusal: RefusalError) -> Response:
    return json_response(msgspec.Raw(refused(refusal)), _STATUS.get(refusal.code, 400))


def json_response(content: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def _host(request: Request) -> Host:
    return cast(Host, request.app.state.host)


def _limiter(request: Request) -> RateLimiter:
    return cast(RateLimiter, request.app.state.limiter)


def _device(request: Request) -> Device:
    return messages.device_of(_bearer(request))


def _bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _number(request: Request, name: str, default: int) -> int:
    text = request.query_params.get(name, str(default))
    if not _is_number(text):
        raise RefusalError("malformed", f"'{name}' must be a whole number")
    return int(text)


def _game_number(request: Request) -> int:
    require(_is_number(number := request.path_params["number"]), "no_such_game")
    return int(number)


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


async def _body(request: Request) -> bytes:
    """Starlette has a limit of its own, but answers in plain text."""
    most, body = _limiter(request).limits.record_bytes, bytearray()
    require(int(request.headers.get("content-length", 0)) <= most, "too_large")
    async for piece in request.stream():
        body += piece
        require(len(body) <= most, "too_large")
    return bytes(body)


def _code(request: Request) -> str:
    return messages.table_code(request.path_params["code"])


ROUTES = [
    Route("/healthz", health),
    Route("/api/home", home),
    Route("/api/games", games),
    Route("/api/games", remove_all, methods=["DELETE"]),
    Route("/api/page/players", players),
    Route("/api/page/players/{id}", edit_player, methods=["POST"]),
    Route("/api/page/players/{id}", remove_player, methods=["DELETE"]),
    Route("/api/tables", create_table, methods=["POST"]),
    Route("/api/tables/{code}", abandon, methods=["DELETE"]),
    Route("/api/device/token", device_token, methods=["POST"]),
    Route("/api/owner/tables", all_tables),
    Route("/api/owner/tables/{code}", take_over, methods=["POST"]),
    Route("/api/tables/{code}/invitations", invitations),
    Route("/api/tables/{code}/games/{number}", game_record),
    Route("/api/tables/{code}/games/{number}", remove_game, methods=["DELETE"]),
    Route("/api/replay", replay, methods=["POST"]),
    Route("/api/replay/chances", chances, methods=["POST"]),
]
