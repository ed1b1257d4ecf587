"""`silentsix replay`, as a person or a program runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from silentsix.cli import app
from silentsix.rules import events as ev
from silentsix.terminal.narration import tell
from silentsix.terminal.painting import Painter
from tests.rules.playing import CASES, SEATS

NAMES = sorted(path.stem for path in CASES.glob("*.json"))
GOOD = CASES / "10-ends-silence.json"
COMMAND = [sys.executable, "-m", "silentsix", "replay"]
TERMINAL_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and pipes")


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in TERMINAL_SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")


def replay(*args, charset="utf-8", **env):
    runner = CliRunner(charset=charset, env=env)
    return runner.invoke(app, ["replay", *map(str, args)], catch_exceptions=False)


def edited(tmp_path, **fields):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(json.loads(GOOD.read_bytes()) | fields))
    return path


def in_order(state):
    return state | {"hands": [sorted(h) for h in state["hands"]], "legal": sorted(state["legal"])}


def test_every_case_has_an_expected_result():
    assert NAMES
    assert sorted(path.stem for path in (CASES / "expected").iterdir()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_case_replays_to_its_expected_line(name):
    result = replay("--json", CASES / f"{name}.json")
    got = json.loads(result.stdout)
    expected = json.loads((CASES / "expected" / f"{name}.json").read_bytes())
    if "error" in expected:
        assert f"{name}.json: round " in got["error"].pop("message")
        assert (got, result.exit_code) == (expected, 1)
    else:
        assert (in_order(got), result.exit_code) == (in_order(expected), 0)


@pytest.mark.parametrize("name", [name for name in NAMES if not name.startswith("refused")])
def test_every_move_of_a_case_is_told_under_its_number(name):
    path = CASES / f"{name}.json"
    numbers = [line[:4].strip() for line in replay(path).stdout.splitlines()[3:]]
    rounds = json.loads(path.read_bytes())["rounds"]
    assert [int(number) for number in numbers if number.isdigit()] == [
        number for played in rounds for number in range(1, len(played["moves"]) + 1)
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("10-ends-silence", "   2  East played Wild 1 and named ♥ red.\n"),
        ("10-ends-silence", "South played ♥ red 6. Shh!"),
        ("10-ends-silence", "North  ★2 ♣2 ♣10 ♦9 ♦12\n"),
        ("10-ends-silence", "stops here, with East next to play on ♥ red 10."),
        ("7-on-11", " 7 on the 11."),
        ("scoring-8-7-11-and-wild", "East played ★ yellow 8. South missed a turn."),
        ("scoring-8-7-11-and-wild", "South called last. South drew Wild 1 for losing the race."),
        ("scoring-8-7-11-and-wild", "East went out and won the round."),
        ("scoring-8-7-11-and-wild", "North   +11 = 11   ♦4 ♦11"),
        ("scoring-8-7-11-and-wild", "The record stops before round 2."),
        ("starter-wilds-go-to-the-middle", "2 Wild 1s turned up and went back"),
        ("talk-in-silence-draws-out-of-turn", "for breaking the silence."),
        ("house-draw-one-then-pass", "House rules: draw one card at most."),
        ("twentieth-rebuild-is-a-stalemate", "West won the round with the fewest cards."),
        ("exactly-100-ends-the-match", "North won the game!"),
        ("tied-lowest-scores-share-the-win", "shared the game!"),
    ],
)
def test_the_story_says_what_happened(name, words):
    assert words in replay(CASES / f"{name}.json").stdout


def test_a_hidden_draw_is_told_without_its_card():
    assert tell(ev.Drew(1, None, ev.Cause.TURN), Painter(SEATS)).plain == "East drew a card."


def test_a_story_is_told_up_to_its_fault():
    path = CASES / "refused-draw-while-a-card-fits.json"
    result = replay(path)
    assert result.stdout.endswith("   3  South drew Wild 1.\n")
    assert result.stderr == (
        f"{path}: round 1, move 4: you hold a card that fits, so you can't draw\n"
    )
    assert result.exit_code == 1


def test_a_terminal_gets_colour_and_a_pipe_does_not():
    assert "\x1b[1;31m♥ red 6" in replay(GOOD, FORCE_COLOR="1").stdout
    assert "\x1b" not in replay(GOOD).stdout


def test_no_color_keeps_the_shapes():
    told = replay(GOOD, FORCE_COLOR="1", NO_COLOR="1").stdout
    assert "♥ red 6" in told
    assert "31m" not in told


@pytest.mark.parametrize("charset", ["ascii", "cp1252"])
def test_a_terminal_without_unicode_gets_letters(tmp_path, charset):
    told = replay(edited(tmp_path, players=["北", "East", "South"]), charset=charset).stdout
    assert "\\u5317 played green 2." in told
    assert "Y2 G2 G10 B9 B12" in told


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[red]x[/b] :smile:", "[red]x[/b] :smile:"),
        ("a\x1b[2J\x9b\nb", "a\\x1b[2J\\x9b\\nb"),
        ("a\u202eb\u2066", "a\\u202eb\\u2066"),
        ("Север", "Север"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("", "Player (seat 0)"),
        ("East", "East (seat 0)"),
        pytest.param("x" * 5000, "x" * 21 + "...", id="endless"),
    ],
)
def test_a_name_is_shown_as_text(tmp_path, name, shown):
    told = replay(edited(tmp_path, players=[name, "East", "South"])).stdout
    assert f"   1  {shown} played" in told


@posix_only
def test_a_file_name_is_shown_as_text(tmp_path):
    path = tmp_path / "[bold]\x1b[2J\u202e.json"
    shown = "[bold]\\x1b[2J\\u202e.json"
    assert shown in replay(path).stderr
    path.write_bytes(GOOD.read_bytes())
    assert shown in replay(path).stdout


def test_an_undecodable_file_name_is_escaped():
    assert replay("\udcff.json").stderr.startswith("\\udcff.json: ")


def huge(path):
    with path.open("wb") as stream:
        stream.truncate(50_000_000)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "there is no such file"),
        (Path.mkdir, "it is a folder"),
        (Path.touch, "it is empty"),
        (huge, "it is larger than the limit of 10 MB"),
        pytest.param(lambda path: path.symlink_to(path), "it cannot be read", marks=posix_only),
        pytest.param(lambda path: path.symlink_to("/dev/zero"), "it is larger", marks=posix_only),
    ],
    ids=["missing", "folder", "empty", "huge", "unreadable", "endless"],
)
def test_a_bad_file_gets_one_message_and_the_others_are_still_done(tmp_path, make, cause):
    path = tmp_path / "bad.json"
    make(path)

    told = replay(path, GOOD)
    (message,) = told.stderr.splitlines()
    assert message.startswith(f"{path}: {cause}")
    assert (told.stdout, told.exit_code) == (replay(GOOD).stdout, 1)

    result = replay("--json", GOOD, path, GOOD)
    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert bad == {"error": {"message": message}}
    assert first == last
    assert (last["round"], result.stderr, result.exit_code) == (1, "", 1)


def test_a_bad_deal_is_move_0(tmp_path):
    path = edited(tmp_path, rounds=[{"deck": "R2 R2", "moves": []}])
    message = f"{path}: round 1, the deal: the deck holds R2 twice"
    assert json.loads(replay("--json", path).stdout) == {
        "error": {"message": message, "round": 1, "move": 0}
    }


@posix_only
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(options):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        run = subprocess.run([*COMMAND, *options, GOOD], stdout=pipe, stderr=subprocess.PIPE)
    assert run.stderr == b""


def test_starting_the_command_loads_nothing_that_only_replay_needs():
    code = "import sys, silentsix.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "silentsix.cli.replay" in loaded
    assert not {"rich.console", "silentsix.rules.record"} & set(loaded)
