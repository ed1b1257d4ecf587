"""The expert at a table: when it works, while it compiles, and when it cannot load."""

from tests.server.client import Client
from tests.stacking import stacked_deck
from tests.waiting import wait_until

DECK = stacked_deck(["R5 R9 G2 G3 G4 G5 G9 G12", "R4 R2 R12 Y3 Y4 Y5 Y9 B2"], "R3")


def against_the_expert(server):
    player = Client(server)
    wanted = {"people": [{"animal": "fox"}], "bots": ["expert"], "settings": {"race": False}}
    player.join(player.create(**wanted, start=True))
    return player


def with_numba(folder, source):
    (folder / "numba.py").write_text(source)
    return [folder]


def hint_in(message):
    return message["type"] == "update" and message["you"]["hands"][0]["hint"]


def ask_the_owl(player):
    player.send("hint", seat=0)
    return hint_in(player.hear_until(lambda message: hint_in(message) not in (False, "thinking")))


def test_the_owl_gives_a_hint_and_plays_a_round(start_server):
    player = against_the_expert(start_server([DECK]))
    assert ask_the_owl(player) in player.moves
    player.finish_round()
    assert [message for message in player.heard if message["type"] == "refused"] == []


def test_the_table_plays_on_however_long_the_expert_takes_to_compile(start_server, tmp_path):
    # Ends with the server, which a real compiler would also outlive only briefly.
    endless = "import multiprocessing; multiprocessing.parent_process().join()"
    player = against_the_expert(start_server([DECK], path=with_numba(tmp_path, endless)))
    assert ask_the_owl(player) in player.moves
    player.finish_round()
    assert player.game["result"]["winners"]


def test_without_numba_the_game_goes_on_and_says_why(start_server, tmp_path):
    broken = with_numba(tmp_path, "raise OSError('no LLVM here')")
    player = against_the_expert(start_server([DECK], path=broken))
    assert ask_the_owl(player) in player.moves
    wait_until(lambda: player.http("/api/home")[2]["expert_trouble"])
    home = player.http("/api/home")[2]
    player.finish_round()
    (refusal,) = [message for message in player.heard if message["type"] == "refused"]
    assert (refusal["code"], "no LLVM here" in refusal["message"]) == ("no_expert", True)
    assert (home["bots"], home["expert_trouble"]) == (
        ["gentle", "random", "clever", "expert"],
        refusal["message"],
    )
