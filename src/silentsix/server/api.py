"""What a page asks for over HTTP. A device's token comes in a header, never in the URL."""

from collections.abc import Callable
from urllib.parse import unquote

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from silentsix.bots import BOT_NAMES, EXPERT
from silentsix.server import addresses, reading
from silentsix.server.codes import device_of, tidy_code
from silentsix.server.gate import Gate, address_of
from silentsix.server.replays import chances_at, replay_round
from silentsix.server.rooms import Rooms
from silentsix.server.worker import Worker
from silentsix.table import RefusalError
from silentsix.table.audience import refused
from silentsix.table.refusal import require
from silentsix.table.setup import Device

_STATUS = {
    **dict.fromkeys(["passphrase_needed", "wrong_passphrase"], 403),
    **dict.fromkeys(["no_such_table", "no_such_game"], 404),
    **dict.fromkeys(["too_fast", "too_many_guesses"], 429),
    **dict.fromkeys(["busy", "server_full", "no_expert"], 503),
    "cannot_save": 507,
}


async def health(_request: Request) -> Response:
    return PlainTextResponse("ok")


async def home(request: Request) -> Response:
    store, device = _rooms(request).store, _device(request)
    trouble = _rooms(request).thinker.expert_trouble
    return json_response(
        {
            "bots": [bot for bot in BOT_NAMES if not (trouble and bot == EXPERT)],
            "expert_trouble": trouble,
            "unfinished": store.unfinished_games(device),
            "finished": store.finished_games(device),
        }
    )


async def create_table(request: Request) -> Response:
    rooms, gate, device = _rooms(request), _gate(request), _device(request)
    gate.new_table(address_of(request.scope), unquote(request.headers.get("x-passphrase", "")))
    wanted = reading.new_table(await request.body())
    gate.require(rooms.stored_count < gate.limits.tables, "tables", "server_full")
    return json_response({"code": rooms.create(device, wanted)}, 201)


async def invitations(request: Request) -> Response:
    import segno  # Slow to import, and a solo game never needs it.

    code = _members_code(request)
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
    number = request.path_params["number"]
    require(number < 2**31, "no_such_game")
    text = _rooms(request).store.record(_members_code(request), number)
    require(text, "no_such_game")
    return json_response(msgspec.Raw(text or ""))


async def replay(request: Request) -> Response:
    return await _analyse(request, replay_round, _number(request, "round", default=1))


async def chances(request: Request) -> Response:
    place = _number(request, "round", default=1), _number(request, "move", default=0)
    return await _analyse(request, chances_at, *place)


async def _analyse(request: Request, job: Callable[..., bytes], *place: int) -> Response:
    gate = _gate(request)
    # A table stops talk at the limit, but lets the round be played out.
    most_moves = 2 * gate.limits.round_moves
    analyst: Worker = request.app.state.analyst
    data = await request.body()
    async with gate.replay_turn(address_of(request.scope)):
        return json_response(msgspec.Raw(await analyst.run(job, data, most_moves, *place)))


async def on_refusal(_request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, RefusalError)
    return refusal_response(refusal)


async def on_disconnect(_request: Request, _error: Exception) -> Response:
    """A client that hangs up in mid-request is not worth a line in the log."""
    return Response(status_code=400)


def refusal_response(refusal: RefusalError) -> Response:
    return json_response(msgspec.Raw(refused(refusal)), _STATUS.get(refusal.code, 400))


def json_response(content: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def _rooms(request: Request) -> Rooms:
    rooms: Rooms = request.app.state.rooms
    return rooms


def _gate(request: Request) -> Gate:
    gate: Gate = request.app.state.gate
    return gate


def _device(request: Request) -> Device:
    return device_of(request.headers.get("authorization", "").removeprefix("Bearer "))


def _number(request: Request, name: str, default: int) -> int:
    text = request.query_params.get(name, str(default))
    if not (text.isdecimal() and len(text) < 10):
        raise RefusalError("malformed", f"'{name}' must be a whole number")
    return int(text)


def _members_code(request: Request) -> str:
    """To anyone else, a table that exists looks the same as one that does not."""
    code = tidy_code(request.path_params["code"])
    require(_rooms(request).store.is_member(_device(request), code), "no_such_table")
    return code


ROUTES = [
    Route("/healthz", health),
    Route("/api/home", home),
    Route("/api/tables", create_table, methods=["POST"]),
    Route("/api/tables/{code}/invitations", invitations),
    Route("/api/tables/{code}/games/{number:int}", game_record),
    Route("/api/replay", replay, methods=["POST"]),
    Route("/api/replay/chances", chances, methods=["POST"]),
]
