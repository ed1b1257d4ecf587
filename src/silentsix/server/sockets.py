"""The WebSocket: a hello, then commands one way and updates the other."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from silentsix.server import reading
from silentsix.server.allowance import Allowance
from silentsix.server.connection import Connection
from silentsix.server.firm_websocket import LINE, POLICY_VIOLATION, FirmWebSocket
from silentsix.server.gate import Gate, address_of
from silentsix.server.rooms import Rooms
from silentsix.table import RefusalError
from silentsix.table.audience import refused
from silentsix.table.commands import Command

BURST_SECONDS = 3

Post = Callable[[Command], None]

_PONG = b'{"type":"pong"}'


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
    async with asyncio.timeout(gate.limits.patience_seconds):
        device, code = reading.hello(await _receive(socket))
    # Those who already belong at a table get back to it, whatever their neighbours have done.
    if not rooms.store.is_member(device, code):
        _count_guess(gate, address_of(socket.scope), is_right=rooms.store.has(code))
    line: FirmWebSocket = socket.scope["state"].pop(LINE)
    connection = Connection(device, line.send_now)
    with rooms.visit(code, connection) as room:
        post = partial(rooms.clerk.post, room, connection)
        line.pass_messages_to(_listener(connection, post, line.hang_up, gate))
        try:
            await socket.receive()
        finally:
            line.stop_passing_messages()


def _count_guess(gate: Gate, address: str, *, is_right: bool) -> None:
    gate.may_guess(address)
    if not is_right:
        gate.guessed_wrong(address)


def _listener(
    connection: Connection, post: Post, hang_up: Callable[[], None], gate: Gate
) -> Callable[[str | bytes], None]:
    most = gate.limits.messages_per_second * BURST_SECONDS
    messages, warnings = Allowance(most, BURST_SECONDS), Allowance(most, 60)

    def hear(data: str | bytes) -> None:
        if messages.spend():
            obey(connection, post, data)
        elif warnings.spend():
            connection.send(refused(RefusalError("too_fast"), reading.command_id(data)))
        else:
            gate.warn("messages_per_second")
            hang_up()

    return hear


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def obey(connection: Connection, post: Post, data: str | bytes) -> None:
    try:
        command = reading.command(data)
    except RefusalError as refusal:
        connection.send(refused(refusal, reading.command_id(data)))
        return
    if isinstance(command, reading.Ping):
        connection.send(_PONG)
    else:
        post(command)
