"""`silentsix serve --bot`: a user's bot at a table."""

import json

import pytest

from silentsix.host.bot_runner import BotFailedError
from tests.lab.commands import refusal
from tests.server.client import Client

FOX = [{"animal": "fox"}]


@pytest.fixture
def ana(tmp_path):
    def write(body):
        path = tmp_path / "Ana María.py"
        path.write_text(f"def choose(view, rng):\n    {body}\n")
        return str(path)

    return write


def refusals(player):
    return [message for message in player.heard if message.get("code") == "bot_failed"]


def seats(player):
    return [(s["animal"], s["name"], s["bot"]) for s in player.update["table"]["seats"][1:]]


def test_a_bot_is_offered_by_name_and_plays(start_server, ana):
    player = Client(start_server(bots=[ana("return view.playable[0]")]))
    assert player.http("/api/home")[2]["bots"][-1] == "own:Ana María"
    player.join(player.create(people=FOX, bots=["own:Ana María"], settings={"race": False}))
    player.send("add_bot", bot="own:Ana María")
    player.send("start")
    player.finish_round()
    assert not refusals(player)
    assert seats(player) == [("android", f"Ana María{n}", "own:Ana María") for n in ("", " 2")]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("{}[view.hand]", "raised KeyError (Ana María.py, line 2)"),
        ("return view.hand", "made a move that is not allowed (choose in Ana María.py, line 1)"),
    ],
)
def test_a_faulty_bot_is_replaced_and_the_reason_shows_no_card(start_server, ana, body, reason):
    player = Client(start_server(bots=[ana(body)]))
    player.join(
        player.create(people=FOX, bots=["own:Ana María"], start=True, settings={"race": False})
    )
    player.finish_round()
    assert [message["message"] for message in refusals(player)] == [f"Ana María {reason}"]
    assert seats(player) == [("raccoon", "", "clever")]


def test_the_reason_keeps_the_line_of_a_file_with_brackets_in_its_name():
    fault = BotFailedError("own:ana (1)", "raised KeyError: (R5, 2) (ana (1).py, line 7)")
    assert str(fault) == "ana (1) raised KeyError (ana (1).py, line 7)"


def test_a_stuck_bot_holds_up_no_other_table(start_server, ana, tmp_path):
    stuck = tmp_path / "stuck"
    server = start_server(bots=[ana(f"open({str(stuck)!r}, 'w'); __import__('time').sleep(600)")])
    waiting, other = Client(server), Client(server)
    waiting.join(
        waiting.create(people=FOX, bots=["own:Ana María"], start=True, settings={"race": False})
    )
    while not stuck.exists() and not refusals(waiting):
        waiting.send("move", move=waiting.moves[0]) if waiting.moves else waiting.send("resync")
    other.solo(race=False)
    other.finish_round()
    assert other.game["result"]


def test_a_stored_table_plays_on_without_its_bot(start_server, ana):
    first = Client(start_server(bots=[ana("return view.playable[0]")]))
    code = first.create(people=FOX, bots=["own:Ana María"], start=True, settings={"race": False})
    first.server.kill()
    player = Client(start_server(), first.token)
    player.join(code)
    player.finish_round()
    assert [message["message"] for message in refusals(player)] == ["Ana María is not on offer now"]


def test_a_message_never_names_code(server):
    player = Client(server)
    player.join(player.create(people=FOX))
    for bot in ("own:ana", "b.py", "own:b.py", "tests.lab.own_bots:First"):
        assert player.send("add_bot", bot=bot)["code"] == "no_such_bot"
        assert player.send("hand_over", seat=0, bot=bot)["code"] == "no_such_bot"
        assert "no_such_bot" in json.dumps(player.http("/api/tables", {"bots": [bot]})[2])


@pytest.mark.parametrize(("bot", "cause"), [("clever", "built in"), ("no.py", "no such file")])
def test_a_bot_that_cannot_be_offered_stops_the_start(tmp_path, bot, cause):
    assert cause in refusal(f"serve --host 127.0.0.1 --data {tmp_path} --no-browser --bot {bot}", 2)
