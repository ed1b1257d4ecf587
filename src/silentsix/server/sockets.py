"""The WebSocket: a hello, then commands one way and updates the other."""

import asyncio
from contextlib import suppress
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from silentsix.server.allowance import Allowance
from silentsix.server.codes import device_of, tidy_code
from silentsix.server.connection import Connection
from silentsix.server.gate import Gate, address_of
from silentsix.server.room import Room
from silentsix.server.rooms import Rooms
from silentsix.table import RefusalError
from silentsix.table.audience import refused
from silentsix.table.commands import Command, Word

BURST_SECONDS = 3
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
    gate: Gate = socket.app.state.gate
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            with gate.socket(address_of(socket.scope)):
                await _converse(socket, socket.app.state.rooms, gate)
        except RefusalError as refusal:
            async with asyncio.timeout(gate.limits.patience_seconds):
                await socket.send_text(refused(refusal).decode())
                await socket.close(POLICY_VIOLATION)


async def _converse(socket: WebSocket, rooms: Rooms, gate: Gate) -> None:
    async with asyncio.timeout(gate.limits.patience_seconds) as patience:
        hello = decode(_HELLO, await _receive(socket))
        patience.reschedule(None)

        def hang_up() -> None:
            if not patience.expired():
                patience.reschedule(0)

        connection = Connection(device_of(hello.token), hang_up)
        code = tidy_code(hello.table)
        # Those who already belong at a table get back to it, whatever their neighbours have done.
        if not rooms.store.is_member(connection.device, code):
            _count_guess(gate, address_of(socket.scope), is_right=rooms.store.has(code))
        with rooms.visit(code, connection) as room:
            writer = asyncio.create_task(_write(socket, connection))
            try:
                await _listen(socket, room, connection, gate)
            finally:
                writer.cancel()


def _count_guess(gate: Gate, address: str, *, is_right: bool) -> None:
    gate.may_guess(address)
    if not is_right:
        gate.guessed_wrong(address)


async def _listen(socket: WebSocket, room: Room, connection: Connection, gate: Gate) -> None:
    most = gate.limits.messages_per_second * BURST_SECONDS
    messages, warnings = Allowance(most, BURST_SECONDS), Allowance(most, 60)
    while True:
        data = await _receive(socket)
        if messages.spend():
            _obey(room, connection, data)
        else:
            gate.require(warnings.spend(), "messages_per_second", "too_fast")
            connection.send(refused(RefusalError("too_fast"), _id_in(data)))
        # A burst from one client must not starve the writers, or the other tables.
        await asyncio.sleep(0)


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
