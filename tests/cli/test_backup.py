import threading

import pytest
from typer.testing import CliRunner

from silentsix.cli import app
from silentsix.server.database import FILE_NAME, open_database
from tests.server.client import Client
from tests.serving import Server


def backup(data, file, *options):
    return CliRunner().invoke(app, ["backup", str(file), "--data", str(data), *options])


def test_a_copy_taken_during_play_restores_to_a_moment_of_that_play(server, tmp_path):
    player = Client(server)
    finished = player.solo(race=False)
    player.finish_round()
    people = [{"animal": "fox"}, {"animal": "cat"}]
    code = player.create(people=people, settings={"race": False, "target": 1000}, start=True)
    player.join(code)
    is_copied = threading.Event()

    def play():
        while not is_copied.is_set():
            if player.game["result"]:
                player.send("next_round")
            elif player.moves:
                player.send("move", move=player.moves[0])

    playing = threading.Thread(target=play)
    playing.start()
    restored = tmp_path / "restored"
    restored.mkdir()
    try:
        for _ in range(5):
            step_before = player.update["table"]["step"]
            result = backup(server.data, restored / FILE_NAME, "--overwrite")
    finally:
        is_copied.set()
        playing.join()
    assert (result.exit_code, "Copied 2 tables" in result.output) == (0, True)
    assert all(message["type"] == "update" for message in player.heard)
    seen = {m["table"]["step"]: m for m in player.heard if m["table"]["code"] == code}

    with Server(restored) as second:
        again = Client(second, player.token)
        update = again.join(code)
        then = seen[update["table"]["step"]]
        assert (update["table"], update["you"]) == (then["table"], then["you"])
        assert update["table"]["step"] >= step_before
        path = f"/api/tables/{finished}/games/1"
        assert again.http(path)[::2] == (200, player.http(path)[2])


@pytest.mark.parametrize(
    ("data", "file", "cause"),
    [
        ("nowhere", "copy.db", "no saved games"),
        ("data", "old.db", "exists"),
        ("data", "data", "is a folder"),
        ("data", f"data/{FILE_NAME}-wal", "live database"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why_and_touches_nothing(tmp_path, data, file, cause):
    with open_database(tmp_path / "data"):
        (tmp_path / "old.db").write_text("last week")
    result = backup(tmp_path / data, tmp_path / file)
    assert (result.exit_code, cause in result.output) == (1, True)
    assert (tmp_path / "old.db").read_text() == "last week"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "old.db"]


def test_a_backup_to_a_missing_folder_says_so_in_the_systems_words(tmp_path):
    file = tmp_path / "nowhere" / "copy.db"
    with open_database(tmp_path / "data"), pytest.raises(FileNotFoundError) as missing:
        file.mkdir()
    result = backup(tmp_path / "data", file)
    assert (result.exit_code, missing.value.strerror in result.output) == (1, True)
    assert not file.parent.exists()
