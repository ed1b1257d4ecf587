"""Finding a user's bot, and running it in a process of its own."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import psutil
import pytest

from silentsix import Card, Color, Draw, Game, Pass, Play, Rules, SetupError, make_bot
from silentsix.bots.loading import as_move, load_bot
from silentsix.bots.process import BotFaultError, BotProcess, Confinement
from silentsix.envs.gymnasium import SilentSixEnv
from silentsix.lab.on_rules import Contestant, play_game
from tests.waiting import wait_until

METHOD = "    def choose(self, view, rng):\n        return view.legal_moves[-1]\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def process_of():
    made = []

    def make(source, seconds=30, megabytes=None, name="ana.py"):
        Path(name).write_text(source)
        made.append(BotProcess(name, Path.cwd(), Confinement(seconds, megabytes)))
        made[-1].load()
        return made[-1]

    yield make
    for process in made:
        process.close()


@pytest.mark.parametrize(
    "source",
    [
        f"class Ana:\n{METHOD}",
        f"\ufeffclass Ana:\n{METHOD}".replace("\n", "\r\n"),
        f"from silentsix import *\nimport numpy\nclass Ana(Bot):\n{METHOD}bot = Ana()",
        f"class Base:\n    choose = None\nclass Ana(Base):\n{METHOD}",
        f"import dataclasses\n@dataclasses.dataclass\nclass Ana:\n    x: 'int' = 1\n{METHOD}",
        "def choose(view, rng):\n    return view.legal_moves[-1]\nif __name__ == '__main__': 1 / 0",
        "from helper_of_ana import Helper",
    ],
)
def test_a_files_bot_is_found(source):
    Path("helper_of_ana.py").write_text(f"class Helper:\n{METHOD}")
    Path("ana.py").write_bytes(source.encode())
    game = Game(seed=10)
    assert game.choose("ana.py") == game.legal_moves[-1]


def test_of_two_bots_in_a_file_one_must_be_named():
    Path("ana.py").write_text(f"class Old:\n{METHOD}class New:\n{METHOD}")
    with pytest.raises(SetupError, match="more than one bot: Old, New"):
        load_bot("ana.py")
    assert type(load_bot("ana.py:New")).__name__ == "New"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_python_cannot_read_is_told_how_to_be_saved(encoding):
    Path("ana.py").write_text(f"class Ana:\n    name = 'Zoë'\n{METHOD}", encoding)
    with pytest.raises(SetupError, match=r"must be saved as .*UTF-8"):
        load_bot("ana.py")


def test_make_bot_never_loads_code():
    Path("ana.py").write_text("open('ran', 'w')")
    with pytest.raises(SetupError, match="there is no bot"):
        make_bot("ana.py")
    assert not Path("ran").exists()


def test_a_bare_wild_names_the_colour_held_most():
    view = Game(seed=1).view()._replace(hand=tuple(map(Card, ["R1", "R2", "Y1", "B3", "B4"])))
    assert as_move(Card("R1"), view) == Play(0, Card("R1"), Color.BLUE)


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("R7", "0 play R7"),
        (" play r7", "0 play R7"),
        ("0 play R7", "0 play R7"),
        ("G1 yellow", "0 play G1 yellow"),
        ("G1", "0 play G1 blue"),
        ("draw", "0 draw"),
        ("seven", "seven"),
        ("", ""),
    ],
)
def test_a_bot_may_answer_in_text(answer, move):
    view = Game(seed=1).view()._replace(hand=tuple(map(Card, ["R7", "G1", "B3", "B4"])))
    assert str(as_move(answer, view)) == move


@pytest.mark.parametrize("answer", ["view.playable[0]", "str(view.playable[0])"])
def test_a_bot_that_only_knows_how_to_play_a_card_works_everywhere(answer, process_of):
    process = process_of(f"def choose(view, rng): return {answer}")
    players = [Contestant("ana", process), Contestant("ben", load_bot("ana.py"))]
    match = play_game(players, Rules(target=100, draw_one=True), 0, 0, 0)
    assert {type(move) for each in match.earlier_rounds for move in each.moves} >= {Draw, Pass}
    bots = ["ana.py", "tests.lab.own_bots:First"]
    game = Game(seed=1)
    game.play_out(bots)
    assert game.is_over
    env, is_over = SilentSixEnv(bots), False
    _, info = env.reset(seed=1)
    while not is_over:
        _, _, is_over, _, info = env.step(info["action_mask"].argmax())
    assert env.game.is_over


def test_a_bot_in_a_process_sees_the_same_views_and_chance_as_one_here(process_of, monkeypatch):
    monkeypatch.setattr("silentsix.bots.process._MOVES_REMEMBERED", 100)
    source = """import zlib
def choose(view, rng):
    seen = zlib.crc32(repr((tuple(view), rng.random())).encode())
    return view.legal_moves[seen % len(view.legal_moves)]
"""

    def games(bot):
        players = [Contestant("ana", bot), Contestant("random", make_bot("random"))]
        return [play_game(players, Rules(target=40), 0, deal, 0) for deal in range(4)]

    assert games(process_of(source)) == games(load_bot("ana.py"))


def test_a_bot_that_eats_memory_is_stopped_and_can_play_again(process_of):
    source = """import time
def choose(view, rng):
    if view.seat == 0:
        hoard = b"x" * 150_000_000
        time.sleep(60)
    return view.legal_moves[0]
"""
    bot, game = process_of(source, megabytes=100), Game(seed=10)
    with pytest.raises(BotFaultError, match="used more than 100 MB of memory"):
        bot.choose(game.view(), Random(0))
    game.push("R9")
    assert bot.choose(game.view(), Random(0)) == game.legal_moves[0]


@pytest.mark.skipif(os.name != "posix", reason="forks")
@pytest.mark.parametrize(
    ("trick", "seconds", "words"),
    [
        ("signal.signal(signal.SIGTERM, signal.SIG_IGN)", 0.2, r"took more than 0\.2 s"),
        ("os.fork() and os._exit(0)", 30, "exited with status 0"),
    ],
)
def test_a_bot_that_is_hard_to_stop_is_stopped(process_of, trick, seconds, words):
    before = set(psutil.Process().children())
    source = f"import os, signal, time\ndef choose(view, rng):\n    {trick}\n    time.sleep(600)"
    with pytest.raises(BotFaultError, match=words):
        process_of(source, seconds).choose(Game(seed=10).view(), Random(0))
    assert set(psutil.Process().children()) <= before


@pytest.mark.skipif(os.name != "posix", reason="forks")
def test_a_fork_of_a_bot_does_not_answer_too(process_of):
    forks = process_of(
        "import os\ndef choose(view, rng):\n    os.fork()\n    return view.playable[-1]"
    )
    plain = process_of("def choose(view, rng):\n    return view.playable[-1]", name="ben.py")
    one, other = (
        play_game([Contestant("a", bot), Contestant("b", make_bot("clever"))], Rules(), 0, 0, 0)
        for bot in (forks, plain)
    )
    assert one == other


@pytest.mark.parametrize(
    "junk",
    [b"99\n", b"-1\n", b"1.5\n", b"[]\n", b'["a", "b"]\n', b"\xff]\n", b"[" * 200_000],
    ids=range(7),
)
def test_nothing_that_a_bot_answers_is_trusted(process_of, junk):
    source = f"import os\ndef choose(view, rng):\n    os.write(4, {junk!r})"
    with pytest.raises(BotFaultError, match="wrote to a file that it had not opened"):
        process_of(source).choose(Game(seed=10).view(), Random(0))


def test_the_memory_of_a_bots_child_counts(process_of):
    child = "import time; hoard = b'x' * 150_000_000; time.sleep(60)"
    source = f"""import subprocess, sys
def choose(view, rng):
    subprocess.run([sys.executable, "-c", {child!r}])
"""
    with pytest.raises(BotFaultError, match="used more than 100 MB of memory"):
        process_of(source, megabytes=100).choose(Game(seed=10).view(), Random(0))


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells each process's share")
def test_memory_that_forks_share_counts_once(process_of):
    source = """import os, time
hoard = b"x" * 60_000_000
for _ in range(4):
    os.fork() or time.sleep(60)
def choose(view, rng):
    return view.playable[0]
"""
    tree = process_of(source)._child._tree
    assert tree.uses_more_than(60_000_000)
    assert not tree.uses_more_than(150_000_000)


def test_a_looping_bot_and_its_children_end_when_their_owner_is_killed():
    Path("ana.py").write_text("""import subprocess, sys
def choose(view, rng):
    subprocess.Popen([sys.executable, "-c", "open('begun', 'w'); sum(range(10**13))"])
    sum(range(10**13))
""")
    line = [sys.executable, "-m", "silentsix", "arena", "ana.py", "random", "--move-seconds", "600"]
    with subprocess.Popen([*line, "--jobs", "1"]) as owner:
        try:
            wait_until(Path("begun").exists)
            family = psutil.Process(owner.pid).children(recursive=True)
        finally:
            owner.kill()
    assert len(family) >= 2
    wait_until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("line", "seconds", "words"),
    [
        ("sum(range(10**15))", 0.2, "took more than 0.2 s"),
        ("while True: rng.sample(range(999), 999)", 0.2, "took more than 0.2 s"),
        ("__import__('os').abort()", 30, "crashed with signal 6"),
    ],
)
def test_the_line_is_told_even_if_the_bot_is_deep_in_other_code(process_of, line, seconds, words):
    source = f"def choose(view, rng):\n    think(rng)\ndef think(rng):\n    {line}"
    with pytest.raises(BotFaultError) as fault:
        process_of(source, seconds, name="Zoë.py").choose(Game(seed=10).view(), Random(0))
    assert str(fault.value) == f"{words} (Zoë.py, line 4)"
