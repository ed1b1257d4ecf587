"""Answers the page: the requests of docs/protocol.md, and sessions in the place of its sockets."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from silentsix.browser import backup, invitations
from silentsix.browser.store import HERE, Store
from silentsix.browser.write_queue import Database, WriteQueue
from silentsix.host import messages
from silentsix.host.bot_runner import BotRunner
from silentsix.host.host import Host
from silentsix.host.interfaces import Job
from silentsix.host.session import Session
from silentsix.limits import Limits
from silentsix.table import Dealer, RefusalError
from silentsix.table.refusal import require
from silentsix.table.setup import Device
from silentsix.table.views import refused

Post = Callable[[int, bool, str], None]
"""Takes the number of a request or a session, whether it was met or is still open, and JSON."""

log = logging.getLogger(__name__)


class App:
    def __init__(self, database: Database, post: Post, limits: Limits) -> None:
        self._post, self._limits = post, limits
        self._queue = WriteQueue(database)
        self._store = Store(self._queue)
        self._inbox = asyncio.Queue[tuple[int, str, bytes]]()
        self._sessions: dict[int, Session] = {}
        loop, bots = asyncio.get_running_loop(), BotRunner(_run_soon)
        self._host = Host(self._store, loop, bots, _run_soon, limits, Dealer, owner=HERE)

    async def open(self) -> None:
        await self._store.open()
        self._serving = asyncio.create_task(self._serve())

    def receive(self, number: int, head: str, body: bytes) -> None:
        """`head` is JSON: a guest's token or `null`, then a list of a name and its arguments."""
        self._inbox.put_nowait((number, head, body))

    async def _serve(self) -> None:
        # One at a time, so that what the store has fetched is still there when the host asks.
        while True:
            number, head, body = await self._inbox.get()
            try:
                match self._read(head):
                    case [guest, ["write"]]:
                        await self._write(number, guest is not None, body)
                    case [_, ["close"]]:
                        self._close(number)
                    case [guest, request]:
                        device = HERE if guest is None else messages.device_of(guest)
                        self._tell(number, True, await self._answer(device, request, body))
            except Exception as error:
                if not isinstance(error, RefusalError):
                    log.exception("A request failed.")
                    error = RefusalError("server_error")
                self._close(number)
                self._tell(number, False, refused(error))

    def _read(self, head: str) -> tuple[str | None, list[Any]]:
        """A guest has a hand in the arguments."""
        require(len(head) <= self._limits.message_bytes, "too_large")
        return messages.read(tuple[str | None, list[Any]], head)

    async def _answer(self, device: Device, request: list[Any], body: bytes) -> bytes:
        host, store, encode = self._host, self._store, msgspec.json.encode
        match request:
            case ["home"]:
                return encode(host.home(device))
            case ["games", str(which), int(skip)]:
                return encode(host.games(device, which, skip))
            case ["abandon", str(code)]:
                await store.fetch_journal(code := messages.table_code(code))
                if device == HERE:
                    self._vacate(code)
                host.abandon(device, code)
            case ["remove_game", str(code), int(game)]:
                await store.fetch_journal(code := messages.table_code(code))
                host.remove_game(device, code, game)
                if code not in host.rooms and store.is_spare(code):
                    host.abandon(HERE, code)
            case ["record", str(code), int(game)]:
                await store.fetch_records(f"{(code := messages.table_code(code))}/{game}/")
                return host.record(device, code, game).encode()
            case ["replay", int(number)]:
                return await self._analyse(host.replay, body, number)
            case ["chances", int(number), int(moves)] if moves >= 0:
                return await self._analyse(host.chances, body, number, moves)
            case _:
                require(device == HERE, "not_found")
                return await self._answer_owner(request, body)
        return b"{}"

    async def _answer_owner(self, request: list[Any], body: bytes) -> bytes:
        host, store, encode = self._host, self._store, msgspec.json.encode
        match request:
            case ["new_table"]:
                return encode(host.new_table(HERE, messages.new_table(body)))
            case ["take_over", str(code)]:
                await store.fetch_journal(code)
                host.take_over(HERE, code)
            case ["remove_all"]:
                self._vacate(*host.rooms)
                host.remove_all(HERE)
            case ["players"]:
                return encode(host.players(HERE))
            case ["edit_player", str(id_)]:
                return encode(host.edit_player(HERE, id_, messages.changes(body)))
            case ["remove_player", str(id_)]:
                return encode(host.remove_player(HERE, id_))
            case ["invitations"]:
                return encode(invitations.listed(store))
            case ["keep_invitation", str(code)]:
                invitations.keep(store, messages.table_code(code), body)
            case ["save_games"]:
                return await backup.save(store)
            case ["load_games"]:
                return encode(await backup.load(store, body, self._vacate, self._limits))
            case _:
                raise RefusalError("not_found")
        return b"{}"

    async def _analyse(self, ask: Callable[..., None], record: bytes, *place: int) -> bytes:
        require(len(record) <= self._limits.record_bytes, "too_large")
        results = asyncio.Queue[Job]()
        ask(record, *place, results.put_nowait)
        return bytes((await results.get())())

    async def _write(self, number: int, is_guest: bool, data: bytes) -> None:
        """A session's first message is its hello."""
        require(len(data) <= self._limits.message_bytes, "too_large")
        if session := self._sessions.get(number):
            require(session.receive(data), "too_fast")
        else:
            device, code = messages.hello(data)
            await self._store.fetch_journal(code)
            send = partial(self._tell, number, True)
            self._sessions[number] = self._host.connect(device if is_guest else HERE, code, send)

    def _close(self, number: int) -> None:
        if session := self._sessions.pop(number, None):
            self._host.disconnect(session)

    def _vacate(self, *codes: str) -> None:
        """Before stored tables change under the host. To whoever is there, the line has dropped."""
        for number, session in list(self._sessions.items()):
            if session.room.table.state.code in codes:
                self._close(number)
                self._tell(number, False, b"")
        self._host.forget_idle_tables()

    def _tell(self, number: int, is_met: bool, text: bytes) -> None:
        self._queue.once_saved(partial(self._post, number, is_met, text.decode()))


def _run_soon(job: Job, then: Callable[[Job], None]) -> None:
    asyncio.get_running_loop().call_soon(then, job)


async def start(database: Database, post: Post) -> Callable[[int, str, Any], None]:
    """For web/js/editions/app/worker.js. Returns what takes each request, with a `Uint8Array`."""
    logging.basicConfig()
    app = App(database, post, Limits())
    await app.open()
    return lambda number, head, body: app.receive(number, head, body.to_bytes())
