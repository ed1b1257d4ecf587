from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

from tests.server.client import Client
from tests.serving import Server


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    options = {
        "public_url": "https://games.example.org/six/",
        "allowed_hosts": ["Games.School.example"],
        "passphrase": "Grüne Eule",
    }
    with Server(tmp_path_factory.mktemp("data"), **options) as server:
        yield server


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("games.example.org", 200),
        ("games.school.example:8443", 200),
        ("localhost:6610", 200),
        ("192.168.1.5:6610", 200),
        ("[::1]:6610", 200),
        ("elsewhere.example", 421),
        ("games.example.org.elsewhere.example", 421),
        ("[", 421),
    ],
)
def test_it_answers_to_its_own_names_alone(public, host, status):
    assert Client(public).http("/", headers={"Host": host})[0] == status


def test_a_socket_to_an_unknown_name_is_refused(public):
    with pytest.raises(InvalidStatus, match="403"):
        Client(public).open(name="elsewhere.example")


def test_making_a_table_needs_the_passphrase_and_joining_does_not(public):
    host = Client(public)
    assert host.http("/api/tables", {})[2]["code"] == "passphrase_needed"
    status, _, body = host.http("/api/tables", {}, {"X-Passphrase": "owl"})
    assert (status, body["code"]) == (403, "wrong_passphrase")
    status, _, body = host.http("/api/tables", {}, {"X-Passphrase": quote(" grüne  eule ")})
    assert status == 201
    guest = Client(public)
    guest.join(body["code"], origin="https://games.example.org")
    assert guest.send("sit", animal="cat")["you"]["seats"] == [0]


def test_guessing_the_passphrase_is_stopped(start_server):
    guesser = Client(start_server(passphrase="owl", limits={"wrong_guesses_per_hour": 2}))
    tries = [guesser.http("/api/tables", {}, {"X-Passphrase": p})[0] for p in ("a", "b", "owl")]
    assert tries == [403, 403, 429]


@pytest.mark.parametrize(
    ("proxies", "statuses"),
    [([], [201, 429, 429]), (["10.0.0.0/8"], [201, 429, 429]), (["127.0.0.1/32"], [201, 201, 429])],
)
def test_forwarded_addresses_are_believed_only_from_a_trusted_proxy(
    start_server, proxies, statuses
):
    client = Client(start_server(trusted_proxies=proxies, limits={"new_tables_per_minute": 1}))
    # In the last, the client has made up an address, and the proxy has added the true one.
    chains = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]
    assert [client.http("/api/tables", {}, {"X-Forwarded-For": c})[0] for c in chains] == statuses
