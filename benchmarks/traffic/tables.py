"""Tables of four clients, light enough that the server is what limits them.

A move counts once all four seats have heard of it, and only then is the next one sent.
"""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from silentsix.table import updates
from traffic.servers import Server

SEATS = 4
ANIMALS = ["fox", "bear", "cat", "pig"]
REACTION_MS = 400

_ids = itertools.count()
_rng = Random(1)


@dataclass
class Tally:
    """What a group of tables has done."""

    moves: int = 0
    """Plays, draws and passes that clients sent. Deals and races are work that is not counted."""
    delays: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


class _Listener(WSListener):
    def __init__(self, hear: Callable[[memoryview], None], lose: Callable[[], None]) -> None:
        self._hear, self._lose = hear, lose

    def on_ws_frame(self, _transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self._hear(frame.get_payload_as_memoryview())

    def on_ws_disconnected(self, _transport: WSTransport) -> None:
        self._lose()


class Table:
    """Sends a move whenever one is due. Subclasses say what to send, and when it has arrived."""

    def __init__(self, server: Server, tally: Tally) -> None:
        self.server, self.tally = server, tally
        self.moves = 0
        self._sockets: list[WSTransport] = []
        self._until: Callable[[], bool] = lambda: True
        self._stopped: asyncio.Future[None] | None = None
        self._due = self._period = self._sent_at = 0.0
        self._is_closing = False

    async def play(self, until: Callable[[], bool], period: float = 0.0) -> None:
        """With no `period`, as fast as the server goes."""
        self._until, self._period = until, period
        self._due = time.perf_counter() + _rng.uniform(0, period)
        self._stopped = asyncio.get_running_loop().create_future()
        self._go_on()
        await self._stopped

    async def close(self) -> None:
        self._is_closing = True
        for socket in self._sockets:
            socket.disconnect()
        for socket in self._sockets:
            await socket.wait_disconnected()

    async def _connect(self) -> None:
        hear = partial(self._hear, len(self._sockets))
        socket, _ = await ws_connect(
            lambda: _Listener(hear, self._lose),
            self.server.socket_url,
            websocket_handshake_timeout=60,
        )
        self._sockets.append(socket)

    def _lose(self) -> None:
        if not self._is_closing:
            self.tally.faults.append("a socket was closed")

    def _arrived(self) -> None:
        if self._sent_at:
            self.moves += 1
            self.tally.moves += 1
            self.tally.delays.append(time.perf_counter() - self._sent_at)
            self._sent_at = 0.0
        self._go_on()

    def _go_on(self) -> None:
        if self._stopped is None or self._stopped.done():
            return
        if self._until():
            self._stopped.set_result(None)
        else:
            self._take_turn()

    def _when_due(self, seat: int, message: bytes) -> None:
        """A table that has fallen behind catches up, so a slow server is not offered less."""
        wait = self._due - time.perf_counter()
        self._due += self._period
        if wait > 0:
            asyncio.get_running_loop().call_later(wait, self._send_move, seat, message)
        else:
            self._send_move(seat, message)

    def _send_move(self, seat: int, message: bytes) -> None:
        self._sent_at = time.perf_counter()
        self._send(seat, message)

    def _send(self, seat: int, message: bytes) -> None:
        self._sockets[seat].send(WSMsgType.TEXT, message)

    def _take_turn(self) -> None:
        raise NotImplementedError

    def _hear(self, seat: int, message: memoryview) -> None:
        raise NotImplementedError


def _command(kind: str, **fields: object) -> bytes:
    return msgspec.json.encode({"type": kind, "id": f"{next(_ids):012x}", **fields})


class BaselineTable(Table):
    async def open(self) -> None:
        code, self._heard = secrets.token_hex(3).encode(), 0
        self._all_here = asyncio.Event()
        for seat in range(SEATS):
            await self._connect()
            self._send(seat, code)
        await self._all_here.wait()

    def _take_turn(self) -> None:
        self._when_due(self.moves % SEATS, _command("move", move="0 play R7", step=self.moves))

    def _hear(self, _seat: int, _message: memoryview) -> None:
        self._heard += 1
        if self._heard % SEATS == 0:
            self._all_here.set()
            self._arrived()


class _Game(msgspec.Struct):
    number: int
    turn: int | None
    result: updates.Result | None


class _View(msgspec.Struct):
    step: int
    game: _Game | None
    race: updates.RaceView | None


class _Hand(msgspec.Struct):
    moves: list[str]


class _You(msgspec.Struct):
    hands: list[_Hand]


class _Update(msgspec.Struct, tag="update"):
    table: _View
    you: _You
    ack: str | None


_read = msgspec.json.Decoder(_Update | updates.Refused).decode


class GameTable(Table):
    """Four people on four devices, who play at random, race, and start rematches."""

    async def open(self, bots: tuple[str, ...] = (), **settings: Any) -> None:  # noqa: ANN401
        """With `bots`, they take the seats and the host only watches."""
        tokens = [secrets.token_hex(32) for _ in range(1 if bots else SEATS)]
        code = self.server.ask("tables", tokens[0], {"settings": settings, "bots": bots})["code"]
        self._latest: dict[int, _Update] = {}
        self._step = self._race = -1
        for seat, token in enumerate(tokens):
            await self._connect()
            hello = {"type": "hello", "token": token, "table": code}
            self._send(seat, msgspec.json.encode(hello))
            await self._ask(
                seat, _command("resync") if bots else _command("sit", animal=ANIMALS[seat])
            )

    @property
    def step(self) -> int:
        return self._step

    @property
    def games_finished(self) -> int:
        game = self._latest[0].table.game
        return game.number - 1 + bool(game.result and game.result.winners) if game else 0

    async def _ask(self, seat: int, message: bytes) -> None:
        self._answered = asyncio.Event()
        self._send(seat, message)
        await self._answered.wait()

    def _hear(self, seat: int, message: memoryview) -> None:
        update = _read(message)
        if isinstance(update, updates.Refused):
            self.tally.faults.append(update.code)
            return
        self._latest[seat] = update
        step, race = update.table.step, update.table.race
        if update.ack:
            self._answered.set()
        if race and race.stage == "prompt" and race.id != self._race:
            self._race = race.id or 0
            asyncio.get_running_loop().call_later(REACTION_MS / 1000, self._call)
        if step > self._step and all(each.table.step == step for each in self._latest.values()):
            self._step = step
            self._arrived()

    def _call(self) -> None:
        for seat, update in self._latest.items():
            if update.you.hands and not self._is_closing:
                call = _command("call", race=self._race, seat=seat, reaction_ms=REACTION_MS)
                self._send(seat, call)

    def _take_turn(self) -> None:
        game, step = self._latest[0].table.game, self._step
        if game is None or game.result:
            is_between_rounds = game and game.result and not game.result.winners
            self._send(0, _command("next_round" if is_between_rounds else "start", step=step))
        elif (update := self._latest.get(game.turn or 0)) and update.you.hands:
            moves = update.you.hands[0].moves
            # The table makes a forced pass by itself, and in a race there are no moves.
            if moves and not moves[0].endswith("pass"):
                move = _command("move", move=_rng.choice(moves), step=step)
                self._when_due(game.turn or 0, move)
