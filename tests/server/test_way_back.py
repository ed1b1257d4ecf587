"""Nobody is locked out, and a stranger is."""

from http.cookies import SimpleCookie

import pytest

from silentsix.server.options import OWNER_FILE
from tests.server.client import Client

TWO_PEOPLE = {"people": [{"animal": "fox"}, {"animal": "cat"}], "start": True}


def ask_token(client, cookie="", **headers):
    _, answer, body = client.http("/api/device/token", b"", {"Cookie": cookie, **headers})
    return body["token"], SimpleCookie(answer["Set-Cookie"])["silentsix"]


def as_owner(server):
    return Client(server, (server.data / OWNER_FILE).read_text().strip().rpartition("/")[2])


def test_a_new_token_gives_way_to_the_cookies_and_one_with_games_does_not(shared_server):
    first, fresh, other = (Client(shared_server) for _ in range(3))
    token, cookie = ask_token(first)
    assert (token, cookie["httponly"], cookie["samesite"]) == (first.token, True, "strict")
    assert not cookie["secure"]
    other.create()
    assert ask_token(fresh, f"silentsix={cookie.value}")[0] == first.token
    assert ask_token(other, f"silentsix={cookie.value}")[0] == other.token
    assert ask_token(fresh, "silentsix=short")[0] == fresh.token


def test_a_cookie_alone_opens_nothing(shared_server):
    player = Client(shared_server)
    headers = {"Cookie": f"silentsix={player.token}", "Authorization": ""}
    assert player.http("/api/device/token", b"", headers)[0] == 400
    assert player.http("/api/home", None, headers)[0] == 400


def test_behind_https_the_cookie_never_travels_in_the_clear(start_server):
    player = Client(start_server(public_url="https://games.example.org/six/"))
    assert ask_token(player, Host="games.example.org")[1]["secure"]


def test_whoever_runs_the_server_gets_in_and_hands_out_the_seats(server):
    lost, parent, child = (Client(server) for _ in range(3))
    code = lost.create(**TWO_PEOPLE)
    cards = lost.join(code)["you"]["hands"][1]["cards"]
    lost.socket.close()
    child.join(code)
    while child.send("knock", animal="cat")["host_present"]:
        pass
    owner = as_owner(server)
    assert (server.data / OWNER_FILE).stat().st_mode & 0o077 == 0
    assert [table["code"] for table in owner.http("/api/owner/tables")[2]] == [code]
    assert owner.http(f"/api/owner/tables/{code}", {"token": parent.token})[0] == 200
    you = parent.join(code)["you"]
    assert (you["host"], you["hands"]) == (True, [])
    parent.send("give_seat", seat=1, device=you["visitors"][0]["device"])
    assert parent.send("give_seat", seat=0, device=you["device"])["you"]["seats"] == [0]
    assert child.send("resync")["you"]["hands"][0]["cards"] == cards


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-For": "127.0.0.1"}, {"Authorization": ""}])
def test_a_code_gets_a_stranger_nothing_even_from_the_servers_own_machine(start_server, headers):
    server = start_server(trusted_proxies=["127.0.0.1/32"])
    code, stranger = Client(server).create(**TWO_PEOPLE), Client(server)
    assert stranger.http("/api/owner/tables", None, headers)[2]["code"] == "wrong_key"
    assert stranger.http(f"/api/owner/tables/{code}", {"token": stranger.token}, headers)[0] == 403
    assert stranger.http(f"/api/tables/{code}", method="DELETE")[0] == 404
    assert stranger.join(code)["type"] == "outside"


def test_the_owners_link_lasts_until_the_next_start(server):
    owner = as_owner(server)
    server.kill()
    server.start()
    assert owner.http("/api/owner/tables")[0] == 403
    assert as_owner(server).http("/api/owner/tables")[0] == 200


def test_removing_an_unfinished_game_keeps_the_tables_past_games(server):
    player = Client(server)
    code = player.solo(race=False)
    player.finish_round()
    player.send("start")
    (listed,) = player.http("/api/home")[2]["unfinished"]
    assert (listed["summary"]["hand_sizes"], listed["summary"]["round"]) == ([8, 8], 1)
    assert player.http(f"/api/tables/{code}", method="DELETE")[::2] == (200, {})
    home = player.http("/api/home")[2]
    assert (home["unfinished"], len(home["finished"])) == ([], 1)


def test_removing_a_shared_game_leaves_it_to_the_others(server):
    host, guest = Client(server), Client(server)
    guest.join(code := host.create(people=[{"animal": "fox"}]))
    guest.send("sit", animal="cat")
    host.join(code)
    host.send("start")
    host.http(f"/api/tables/{code}", method="DELETE")
    update = guest.send("resync")
    assert (update["you"]["host"], update["table"]["seats"][0]["person"]) == (True, False)
    lists = [each.http("/api/home")[2]["unfinished"] for each in (host, guest)]
    assert [len(each) for each in lists] == [0, 1]
