"""uvicorn's HTTP protocol, made to let go of clients that never finish a request."""

import asyncio
from ipaddress import ip_address, ip_network
from typing import Any, ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

from silentsix.server.gate import Headcount, network_of
from silentsix.server.options import Options

SPARE = 200
"""Connections beyond the limits on sockets: for pages to load, and to hear that it is full."""


class FirmHttp(H11Protocol):
    options: ClassVar[Options]
    waiting: ClassVar[Headcount]

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer, limits = self.client[0] if self.client else "0.0.0.0", self.options.limits
        self._address = network_of(peer)
        is_proxy = any(ip_address(peer) in ip_network(net) for net in self.options.trusted_proxies)
        most = limits.sockets if is_proxy else limits.sockets_per_address
        from_here, in_all = self.waiting.of[self._address], self.waiting.total
        if from_here >= most + SPARE or in_all >= limits.sockets + SPARE:
            transport.abort()
        else:
            self.waiting.add(self._address, 1)
            self._wait()

    def on_response_complete(self) -> None:
        if self._deadline:
            self._wait()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:  # noqa: ANN401
        self._let_go()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def _wait(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        seconds = self.options.limits.patience_seconds
        self._deadline = self.loop.call_later(seconds, self._lose_patience)

    def _lose_patience(self) -> None:
        cycle = self.cycle
        is_our_turn = cycle and not cycle.more_body and not cycle.response_started
        if is_our_turn and not self.flow.write_paused:
            self._wait()
        else:
            self.transport.abort()

    def _let_go(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
            self.waiting.add(self._address, -1)


def firm_http(options: Options) -> type[FirmHttp]:
    """uvicorn takes a class and makes the instances, so one server's settings go on a subclass."""
    return type("FirmHttp", (FirmHttp,), {"options": options, "waiting": Headcount()})
