"""The addresses at which other devices can reach this server. Nothing is sent to find them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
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
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Address(NamedTuple):
    url: str
    interface: str = ""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def listens_everywhere(options: Options) -> bool:
    return options.host in ("0.0.0.0", "::")


def own_url(options: Options) -> str:
    """The address to open on the machine that the server runs on."""
    return _url("127.0.0.1" if listens_everywhere(options) else options.host, options)


def for_others(options: Options) -> list[Address]:
    """Likeliest first. Empty if the server keeps to this machine, or there is no network."""
    if options.public_url:
        return [Address(options.public_url)]
    if listens_everywhere(options):
        return [Address(_url(str(ip), options), name) for name, ip in rank(ifaddr.get_adapters())]
    return [] if is_loopback(options.host) else [Address(own_url(options))]


def rank(adapters: Iterable[ifaddr.Adapter]) -> list[tuple[str, IPv4Address]]:
    """Real interfaces before VPNs and containers, Wi-Fi before cable, home ranges first."""
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda each: _unlikeliness(*each))


def _unlikeliness(name: str, ip: IPv4Address) -> tuple[bool, bool, list[bool]]:
    ranges = [ip not in network for network in _HOME_NETWORKS]
    return bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), ranges


def _url(host: str, options: Options) -> str:
    return f"http://[{host}]:{options.port}/" if ":" in host else f"http://{host}:{options.port}/"
