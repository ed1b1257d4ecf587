"""`silentsix play` in a pseudo-terminal, read as a person would see it."""

import re
import sys
import time
from contextlib import suppress

import pexpect
import pyte
import pytest

from silentsix import Game, Last, Talk

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")

# Tall, so that whatever would be in the scrollback is still on the screen.
ROWS, COLUMNS = 120, 60


class Terminal:
    def __init__(self, arguments, folder, env):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self.screen)
        command = ["-m", "silentsix", "play", "--pace", "quick", "--save", "game.json", *arguments]
        self.process = pexpect.spawn(
            sys.executable, command, cwd=str(folder), env=env, dimensions=(ROWS, COLUMNS)
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def colors(self):
        return {char.fg for line in self.screen.buffer.values() for char in line.values()}

    def see(self, words):
        deadline = time.monotonic() + 30
        while words not in self.text:
            assert time.monotonic() < deadline, f"{words!r} is not in:\n{self.text}"
            with suppress(pexpect.TIMEOUT, pexpect.EOF):
                self._stream.feed(self.process.read_nonblocking(65536, timeout=0.05))

    def answer(self, words, keys):
        self.see(words)
        self.process.send(keys)

    def status(self):
        self._stream.feed(self.process.read())
        self.process.close()
        return self.process.exitstatus


@pytest.fixture
def play(tmp_path, environment):
    terminals = []

    def start(*arguments, **env):
        terminals.append(Terminal(arguments, tmp_path, environment | env))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.process.close(force=True)


def test_a_typo_talk_a_bots_turn_and_a_timed_race(play, stack, tmp_path):
    terminal = play(*stack(["R6 B10", "R10 G2 G3 G4 G5 G7 G8 G9"], "R12", pile="Y2"))
    terminal.answer("Your turn >", "rde 6\r")
    terminal.see("'rde 6' is not a move")
    assert {"red", "brightblue"} <= terminal.colors
    terminal.process.send("red 7\x7f6\rsay well done\r")
    terminal.see("North drew ★ yellow 2 for breaking the silence.")
    terminal.answer("East played ♥ red 10.", "10 blue\r")
    terminal.see("NOW! Talkative 10!")
    time.sleep(0.15)  # Any quicker is a false start.
    terminal.process.send(" ")
    terminal.see("called last.")
    moves = Game.load(tmp_path / "game.json").moves
    assert re.search(r"North \d\.\d{3} s", terminal.text)
    assert moves[1] == Talk(0)
    assert any(isinstance(move, Last) for move in moves)


def test_two_people_have_a_cover_and_a_key_each(play, stack):
    hands = ["B2 B3 B4 B5 B7 B8 B9 R10", "G2 G3 G4 G5 G7 G8 G9 G11"]
    terminal = play(*stack(hands, "Y10", pile="Y12 R2"), "--name", "Fox", "--name", "Bear")
    terminal.see("Pass the keyboard to Fox")
    assert "♦" not in terminal.text
    terminal.process.send("\r")
    terminal.answer("Fox's hand: ♥10 ♦2", "1\r")
    terminal.see("Bear: press L")
    terminal.see("NOW! Talkative 10!")
    time.sleep(0.15)
    terminal.process.send("l")
    terminal.answer("Bear: called!", "a")
    terminal.see("Pass the keyboard to Bear")
    assert "Fox called last.\nFox drew a card" in terminal.text
    assert not {"♦", "♣"} & set(terminal.text)
    terminal.process.send("\r")
    terminal.answer("1) draw", "\r")
    terminal.answer("You drew ♥ red 2.", "1\r")
    terminal.see("Pass the keyboard to Fox")
    assert not {"♦", "♣"} & set(terminal.text)


def test_a_match_is_scored_and_goes_on_after_enter(play, stack):
    hands = ["R8 Y8 G8 B8 B2 B4 B7 B12", "B3 B5 B9 G2 G3 G4 G5 G11"]
    plays = ["0 R8", "0 Y8", "0 G8", "0 B8", "0 B2", "1 B3", "0 B4", "1 B5", "0 B7", "1 B9"]
    moves = [text.replace(" ", " play ") for text in plays]
    terminal = play(*stack(hands, "R12", moves=moves, target=100))
    terminal.answer("Your turn >", "b12\r")
    terminal.see("East    +21 = 21   ♣2 ♣3 ♣4 ♣5 ♣11")
    terminal.answer("Press Enter for the next round", "\rscores\r")
    terminal.see("Round 2")
    terminal.see("Scores, playing to 100: North 0, East 21.")


@pytest.mark.parametrize(("keys", "status"), [("r\x03", 130), ("\x04", 0), ("quit\r", 0)])
def test_leaving_says_how_to_resume_and_restores_the_terminal(play, keys, status):
    terminal = play()
    terminal.answer("Your turn >", keys)
    terminal.see("To carry on:")
    assert terminal.process.getecho()
    assert terminal.status() == status
    assert terminal.text.endswith("silentsix play --resume game.json")
    assert not terminal.screen.cursor.hidden


def test_no_color_keeps_the_shapes(play, stack):
    terminal = play(*stack(["R7", ""], "R12"), NO_COLOR="1")
    terminal.see("Your turn >")
    assert "♥ red 7" in terminal.text
    assert terminal.colors == {"default"}


def test_a_terminal_that_cannot_redraw_is_played_a_line_at_a_time(play, stack):
    terminal = play(*stack(["R10", ""], "B10"), TERM="dumb")
    terminal.answer("1) ♥ red 10", "1\r")
    terminal.answer("called last.", "\x03")
    assert terminal.status() == 130
