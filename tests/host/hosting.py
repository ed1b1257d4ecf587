"""A host on a clock that the test moves, with no socket or event loop."""

import json

import msgspec

from silentsix.host.bot_runner import BotRunner
from silentsix.host.host import Host
from silentsix.limits import Limits
from silentsix.server.store import Store
from silentsix.terminal.piped import ManualClock
from tests.serving import StackedDealer


def new_host(database, decks=(), **limits):
    clock = ManualClock()
    bots, limits = BotRunner(clock.run, clock.run), Limits(**limits)
    host = Host(Store(database), clock, bots, clock.run, limits, lambda: StackedDealer(decks))
    host.clock = clock
    return host


def settle(host, seconds=0):
    end = host.clock.now + seconds
    while host.clock.fire(until=end):
        pass
    host.clock.now = end


class Listener:
    def __init__(self, host, code, device="device"):
        self.host, self.heard = host, []
        self.session = host.connect(device, code, self.hear)

    def hear(self, message):
        self.heard.append(json.loads(message))

    def post(self, command):
        self.session.receive(msgspec.json.encode(command))

    def send(self, command):
        self.post(command)
        settle(self.host)
        return self.heard[-1]

    def leave(self):
        self.host.disconnect(self.session)
