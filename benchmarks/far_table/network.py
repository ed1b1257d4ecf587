"""A small internet in network namespaces: one machine for the servers, and homes behind NAT.

Its wires are TUN devices that this process joins up, so delay and loss need no `netem`, which many
virtual machines' kernels lack. Nothing in it has a route to the real network.
"""

import asyncio
import fcntl
import os
import random
import socket
import struct
import subprocess
import threading
from contextlib import ExitStack, suppress

SERVERS = "198.51.100.1"
_TUNSETIFF, _TUN_WITHOUT_HEADER = 0x400454CA, 0x1001

_NAT = """flush ruleset
table ip router {{
    chain out {{ type nat hook postrouting priority srcnat; oifname wan masquerade {how}; }}
    chain in {{ type filter hook input priority filter; iifname wan drop; }}
}}"""


def ip(namespace: str, *commands: str) -> None:
    script = "\n".join(commands)
    subprocess.run(["ip", "-n", namespace, "-batch", "-"], input=script, text=True, check=True)


def inside(namespace: str, *command: str) -> list[str]:
    return ["ip", "netns", "exec", namespace, *command]


class Internet:
    """Each packet takes `delay` seconds, one way, and is lost with the chance `loss`."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.delay = self.loss = 0.0
        self.cut: set[int] = set()
        self.wires: dict[bytes, int] = {}
        self._cleanup, self._chance = cleanup, random.Random(1)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.servers = self.namespace("servers")
        self.give_address(self.servers, self.wire(self.servers), SERVERS)

    def namespace(self, name: str) -> str:
        name = f"silentsix-{os.getpid()}-{name}"
        subprocess.run(["ip", "netns", "add", name], check=True)
        self._cleanup.callback(subprocess.run, ["ip", "netns", "delete", name])
        ip(name, "link set lo up")
        return name

    def wire(self, namespace: str) -> int:
        wire, name = os.open("/dev/net/tun", os.O_RDWR), f"six{os.getpid()}"
        fcntl.ioctl(wire, _TUNSETIFF, struct.pack("16sH", name.encode(), _TUN_WITHOUT_HEADER))
        subprocess.run(["ip", "link", "set", name, "netns", namespace, "name", "wan"], check=True)
        self._loop.call_soon_threadsafe(self._loop.add_reader, wire, self._carry, wire)
        self._cleanup.callback(self._loop.call_soon_threadsafe, self._loop.remove_reader, wire)
        return wire

    def give_address(self, namespace: str, wire: int, address: str) -> None:
        others = {known: each for known, each in self.wires.items() if each != wire}
        self.wires = {**others, socket.inet_aton(address): wire}
        ip(namespace, "address flush dev wan")
        ip(namespace, f"address add {address} dev wan", "link set wan up")
        ip(namespace, "route replace default dev wan")

    def _carry(self, source: int) -> None:
        packet = os.read(source, 2048)
        target = self.wires.get(packet[16:20])
        if target and self.cut.isdisjoint((source, target)) and self._chance.random() >= self.loss:
            self._loop.call_later(self.delay, _deliver, target, packet)


def _deliver(wire: int, packet: bytes) -> None:
    with suppress(OSError):  # The wire is down.
        os.write(wire, packet)


class Home:
    """A device behind a router of its own, which lets in only answers."""

    def __init__(self, internet: Internet, number: int) -> None:
        self._internet, self._number, self._moves = internet, number, 0
        self.device = internet.namespace(f"device{number}")
        self._router = internet.namespace(f"router{number}")
        self.wire = internet.wire(self._router)
        ip(self._router, f"link add name lan type veth peer name wifi netns {self.device}")
        ip(self._router, f"address add 192.168.{number}.1/24 dev lan", "link set lan up")
        forwarding = inside(self._router, "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        subprocess.run(forwarding, check=True)
        self.set_nat(is_strict=False)
        self.move()

    def set_nat(self, *, is_strict: bool) -> None:
        """A strict one takes a new port for each destination, so what STUN learns is no use."""
        rules = _NAT.format(how="fully-random" if is_strict else "")
        subprocess.run(inside(self._router, "nft", "-f", "-"), input=rules, text=True, check=True)

    def move(self) -> None:
        """As from Wi-Fi to a mobile network: both the device's and the public address change."""
        self._moves += 1
        lan = f"192.168.{self._number}"
        ip(self.device, "address flush dev wifi")
        ip(self.device, f"address add {lan}.{self._moves + 1}/24 dev wifi", "link set wifi up")
        ip(self.device, f"route replace default via {lan}.1")
        public = f"203.0.113.{self._number * 50 + self._moves}"
        self._internet.give_address(self._router, self.wire, public)
