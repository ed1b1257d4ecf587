from pathlib import Path

import pytest
from ifaddr import IP, Adapter

from silentsix.server import addresses
from silentsix.server.options import Options

MACHINES = {
    "linux": {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlp3s0": "10.0.0.5"},
    "mac": {"utun3": "192.168.200.2", "bridge100": "192.168.64.1", "en0": "10.0.0.5"},
    "windows": {
        "Hyper-V Virtual Ethernet Adapter": "192.168.96.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "Bluetooth Device": "169.254.3.4",
        "Intel(R) Wi-Fi 6 AX201": "10.0.0.5",
    },
    "unknown vpn": {"cscotun0": "10.44.0.2", "gpd0": "192.168.7.2", "enp3s0": "10.0.0.5"},
    "cable": {"tailscale0": "100.64.0.7", "virbr0": "192.168.122.1", "enp2s0": "10.0.0.5"},
}


def urls(monkeypatch, machine, **options):
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in MACHINES[machine].items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    return [each.url for each in addresses.for_others(Options(data=Path(), port=80, **options))]


@pytest.mark.parametrize("machine", MACHINES)
def test_the_home_network_comes_first_and_the_others_are_offered(monkeypatch, machine):
    found = urls(monkeypatch, machine)
    assert (found[0], len(found)) == ("http://10.0.0.5:80/", 3)


def test_a_chosen_host_or_public_url_is_the_only_address(monkeypatch):
    assert urls(monkeypatch, "linux", host="127.0.0.1") == []
    assert urls(monkeypatch, "linux", host="10.8.0.2") == ["http://10.8.0.2:80/"]
    assert urls(monkeypatch, "linux", public_url="https://a.example/") == ["https://a.example/"]


def test_a_server_on_ipv6_offers_only_addresses_that_it_listens_on(monkeypatch):
    ips = [IP("10.0.0.5", 24, ""), IP(("fe80::1", 0, 2), 64, ""), IP(("fd00::5", 0, 0), 64, "")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [Adapter("eth0", "eth0", ips)])
    options = Options(data=Path(), port=80, host="::")
    assert [each.url for each in addresses.for_others(options)] == ["http://[fd00::5]:80/"]
    assert addresses.own_url(options) == "http://[::1]:80/"
