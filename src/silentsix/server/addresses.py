"""The addresses at which other devices can reach this server. Nothing is sent to find them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from silentsix.server.options import Options

# Matched against an interface's name on Linux and macOS, and its description on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|flannel|bridge|awdl|llw"
    r"|u?tun|tap|ppp|ipsec|wg|zt|ham|nordlynx|proton)"
    r"|virtual|vethernet|hyper-v|vmware|vpn|wireguard|wintun|tailscale|zerotier|tunnel|anyconnect",
    re.IGNORECASE,
)
# A VPN can have any name, but a cable has one of these.
_CABLE = re.compile(r"^(en|eth|em\d)|ethernet|gbe", re.IGNORECASE)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""For each address that stands for every interface."""


class Address(NamedTuple):
    url: str
    interface: str = ""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_url(options: Options) -> str:
    """The address to open on the machine that the server runs on."""
    return _url(_LOOPBACK.get(options.host, options.host), options)


def owner_url(options: Options) -> str:
    """Opens every table to whoever has it, until the server is next started."""
    return f"{options.public_url or own_url(options)}#/owner/{options.owner_key}"


def for_others(options: Options) -> list[Address]:
    """Likeliest first. Empty if the server keeps to this machine, or there is no network."""
    if options.public_url:
        return [Address(options.public_url)]
    if options.host in _LOOPBACK:
        version = ip_address(options.host).version
        found = rank(ifaddr.get_adapters())
        return [
            Address(_url(str(ip), options), name) for name, ip in found if ip.version == version
        ]
    return [] if is_loopback(options.host) else [Address(own_url(options))]


def rank(adapters: Iterable[ifaddr.Adapter]) -> list[tuple[str, IPv4Address | IPv6Address]]:
    """Real interfaces before VPNs and containers, Wi-Fi before cable, home ranges first."""
    found = [
        (adapter.nice_name, ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]))
        for adapter in adapters
        for ip in adapter.ips
    ]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda each: _unlikeliness(*each))


def _unlikeliness(name: str, ip: IPv4Address | IPv6Address) -> tuple[bool, bool, bool, list[bool]]:
    ranges = [ip not in network for network in _HOME_NETWORKS]
    return bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), not _CABLE.search(name), ranges


def _url(host: str, options: Options) -> str:
    return f"http://[{host}]:{options.port}/" if ":" in host else f"http://{host}:{options.port}/"
