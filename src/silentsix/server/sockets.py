"""The WebSocket: a hello, then commands one way and updates the other."""

import asyncio
from contextlib import suppress
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from silentsix.server.codes import device_of
from silentsix.server.connection import Connection
from silentsix.server.room import Room
from silentsix.server.rooms import Rooms
from silentsix.table import RefusalError
from silentsix.table.audience import refused
from silentsix.table.commands import Command, Word

HELLO_SECONDS = 10
POLICY_VIOLATION = 1008

T = TypeVar("T")


class Hello(Struct, tag="hello", forbid_unknown_fields=True):
    token: str
    table: Annotated[str, Meta(max_length=40)]


class Ping(Struct, tag="ping"):
    """Pages cannot see the WebSocket's own pings, so they send these to spot a dead socket."""


class _AnyCommand(Struct):
    id: Word


_PONG = b'{"type":"pong"}'
_HELLO = msgspec.json.Decoder(Hello)
_COMMAND: "msgspec.json.Decoder[Command | Ping]" = msgspec.json.Decoder(Command | Ping)
_ID = msgspec.json.Decoder(_AnyCommand)


def decode(decoder: "msgspec.json.Decoder[T]", data: str | bytes) -> T:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusalError("malformed", f"that could not be read: {str(error)[:200]}") from None


async def serve_socket(socket: WebSocket) -> None:
    if not _is_from_our_page(socket):
        await socket.close(POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            await _converse(socket, socket.app.state.rooms)
        except RefusalError as refusal:
            await socket.send_text(refused(refusal).decode())
            await socket.close(POLICY_VIOLATION)


async def _converse(socket: WebSocket, rooms: Rooms) -> None:
    async with asyncio.timeout(HELLO_SECONDS) as patience:
        hello = decode(_HELLO, await _receive(socket))
        patience.reschedule(None)

        def hang_up() -> None:
            if not patience.expired():
                patience.reschedule(0)

        connection = Connection(device_of(hello.token), hang_up)
        with rooms.visit(hello.table, connection) as room:
            writer = asyncio.create_task(_write(socket, connection))
            try:
                while True:
                    _obey(room, connection, await _receive(socket))
                    # A burst from one client must not starve the writers, or the other tables.
                    await asyncio.sleep(0)
            finally:
                writer.cancel()


async def _write(socket: WebSocket, connection: Connection) -> None:
    # The reading side sees the same disconnection, and does the tidying up.
    with suppress(WebSocketDisconnect, RuntimeError):
        await connection.deliver(socket.send_text)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _obey(room: Room, connection: Connection, data: str | bytes) -> None:
    try:
        command = decode(_COMMAND, data)
    except RefusalError as refusal:
        connection.send(refused(refusal, _id_in(data)))
        return
    if isinstance(command, Ping):
        connection.send(_PONG)
    else:
        room.request(connection, command)


def _id_in(data: str | bytes) -> str | None:
    """The id of a command that is otherwise unreadable, so that its sender stops resending it."""
    try:
        return decode(_ID, data).id
    except RefusalError:
        return None


def _is_from_our_page(socket: WebSocket) -> bool:
    """Any site can open a socket to us from a player's browser, but cannot hide its origin."""
    origin = socket.headers.get("origin")
    if origin is None:
        return True
    ours = {socket.headers.get("host"), urlsplit(socket.app.state.options.public_url or "").netloc}
    return origin.partition("://")[2].lower() in {name.lower() for name in ours if name}
