import tempfile

import pytest

from silentsix.terminal import saving
from silentsix.terminal.saving import SaveFile


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "own_folder", lambda: tmp_path / "own")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))


def test_two_games_never_take_the_same_file():
    first, second = SaveFile(), SaveFile()
    assert [first.keep(b"1"), second.keep(b"2"), first.keep(b"11")] == [None] * 3
    assert (first.path.read_bytes(), second.path.read_bytes()) == (b"11", b"2")


def test_a_file_that_somebody_else_has_changed_is_left_to_them(tmp_path):
    path = tmp_path / "game.json"
    file = SaveFile(path)
    file.keep(b"ours")
    path.write_bytes(b"theirs")
    assert str(tmp_path / "own") in file.keep(b"ours, later")
    assert (path.read_bytes(), file.path.read_bytes()) == (b"theirs", b"ours, later")


def test_with_nowhere_to_save_it_warns_once_and_keeps_trying(tmp_path):
    for name in ("own", "temp"):
        (tmp_path / name).write_text("a file where a folder should be")
    file = SaveFile()
    assert "cannot be saved" in file.keep(b"1")
    assert (file.keep(b"2"), file.is_up_to_date) == (None, False)
    (tmp_path / "temp").unlink()
    file.keep(b"3")
    assert (file.path.read_bytes(), file.is_up_to_date) == (b"3", True)
