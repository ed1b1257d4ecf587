"""A user's bot in a process of its own, where it sees only views and its accidents stay its own.

This is no sandbox: the bot can do whatever its user can. Process pools were no fit, since a move
takes less time than handing a pool a task does.
"""

import contextlib
import faulthandler
import json
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import count, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

from silentsix.bots import BOT_NAMES, OWN, UNDERSTUDY, Bot
from silentsix.bots.loading import (
    NoBotError,
    ask,
    definition,
    describe,
    load_bot,
    place,
    split_name,
)
from silentsix.bots.process_tree import ProcessTree
from silentsix.rules import Move, SetupError, View
from silentsix.rules.errors import quote
from silentsix.rules.log import Log

LOAD_SECONDS = 30
TABLE_SECONDS = 10
_TICK = 0.05
_TICKS_A_WEIGHING = 4
_LAST_WORDS_SECONDS = 0.5
_LAST_WORDS = (b"Fatal Python error", b"Stack ")
_LONGEST_REPLY = 100_000
_HISTORY = View._fields.index("history")
_MOVES_REMEMBERED = 5000
"""Each side keeps what was sent, so a card or an event travels once. This bounds that memory."""


class BotFaultError(Exception):
    """What a bot did wrong, in words that follow its name: "raised KeyError (ana.py, line 7)"."""


_FAULTS = {kind.__name__: kind for kind in (BotFaultError, SetupError, NoBotError)}


class Confinement(NamedTuple):
    seconds: float
    """For each move."""
    megabytes: int | None = 1000
    """For the bot and every process that it starts."""
    is_quiet: bool = False
    """Whether what the bot prints is dropped. Otherwise it goes to standard error."""


def checked_choice(bot: Bot, view: View, rng: random.Random) -> int:
    """Where the bot's move stands in `view.legal_moves`. Raises `BotFaultError`."""
    try:
        move = ask(bot, view, rng)
    except (Exception, SystemExit) as error:
        raise BotFaultError(f"raised {describe(error, bot.choose)}") from error
    if isinstance(move, Move):
        with contextlib.suppress(ValueError):
            return view.legal_moves.index(move)
        legal = ", ".join(map(str, view.legal_moves))
        fault = f"chose '{move}', but its legal moves were: {legal}"
    else:
        # Without its address, which would differ from run to run.
        fault = f"returned {re.sub(r' at 0x[0-9a-fA-F]*', '', quote(move))}, which is not a move"
    raise BotFaultError(fault + definition(bot.choose))


class BotProcess:
    """For one thread at a time. After a fault or `close`, the next move starts a new process.

    `folder` is the bot's working folder, where it is looked for and finds its own files.
    """

    def __init__(self, name: str, folder: Path, limits: Confinement) -> None:
        self._name, self._folder, self._limits = name, folder, limits
        self._child: _Child | None = None
        self._rng: random.Random | None = None

    def load(self) -> None:
        """Make the bot anew, so that it remembers nothing. Raises `SetupError`."""
        self._child = self._child or _Child(self._limits)
        try:
            self._ask((self._name, self._folder), 1, max(LOAD_SECONDS, self._limits.seconds))
        except BotFaultError as fault:
            raise SetupError(f"the bot {self._name} cannot be loaded: it {fault}") from None

    def choose(self, view: View, rng: random.Random, known: int = 0) -> Move:
        """The bot gets a copy of `rng`, which runs on by itself until another is given.

        `known` is how much of this history was in the bot's last view, and need not be sent.
        """
        if self._child is None:
            try:
                self.load()
            except SetupError as error:
                raise BotFaultError(f"could not start again: {error}") from None
        if rng is not self._rng and self._child:
            self._rng = rng
            self._child.tidy()
        news = [*islice(reversed(view.history), len(view.history) - known)]
        request = view[:_HISTORY], view[_HISTORY + 1 :], known, news, rng
        return view.legal_moves[self._ask(request, len(view.legal_moves), self._limits.seconds)]

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _ask(self, request: object, answers: int, seconds: float) -> int:
        assert self._child
        try:
            return self._child.ask(request, answers, seconds)
        except BaseException:
            self.close()
            raise


class _SharedProcess:
    """One process for all of a bot's seats, at every table."""

    def __init__(self, process: BotProcess) -> None:
        self.process, self.is_open, self._lock = process, True, threading.Lock()

    def choose(self, view: View, rng: random.Random) -> Move:
        with self._lock:
            return self.process.choose(view, rng) if self.is_open else view.legal_moves[0]


@contextlib.contextmanager
def table_bots(
    names: Iterable[str], *, is_quiet: bool
) -> Iterator[tuple[dict[str, str], dict[str, Bot]]]:
    """Starts the users' bots among `names`. Gives their labels by name, and them by label."""
    labels: dict[str, str] = {}
    bots: dict[str, _SharedProcess] = {}
    try:
        # The understudy has no mascot, so it sits down as a user's bot does.
        for name in dict.fromkeys(n for n in names if n not in BOT_NAMES or n == UNDERSTUDY):
            source, attribute = ("", name) if name == UNDERSTUDY else split_name(name)
            word = "".join(filter(str.isprintable, attribute or Path(source).stem))[:20]
            label = labels[name] = OWN + word + (f" {len(bots) + 1}" if OWN + word in bots else "")
            limits = Confinement(TABLE_SECONDS, is_quiet=is_quiet)
            bots[label] = _SharedProcess(BotProcess(name, Path.cwd(), limits))
            bots[label].process.load()
        yield labels, dict(bots)
    finally:
        for bot in bots.values():
            bot.is_open = False
            bot.process.close()


class _Child:
    """The process, and a thread that ends it if it takes too much time or memory."""

    def __init__(self, limits: Confinement) -> None:
        # -P keeps the working folder, and any `random.py` in it, off the front of the path.
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self._tree = ProcessTree(
            ["-P", "-c", f"from {__name__} import serve; serve()"],
            os.environ | {"PYTHONPATH": path, "PYTHONHASHSEED": "0"},
            subprocess.DEVNULL if limits.is_quiet else None,
        )
        self._process = self._tree.root
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._pickler, self._asked = pickle.Pickler(self._requests), 0
        self._allowed: float | None = None
        self._waited = 0.0
        self._verdict = ""
        self._closed = threading.Event()
        threading.Thread(target=self._watch, args=[limits.megabytes], daemon=True).start()

    def ask(self, request: object, answers: int, seconds: float) -> int:
        """A number below `answers`. The bot's code can reach the pipe, so no reply is trusted."""
        self._waited, self._allowed = 0.0, seconds
        self._asked += 1
        with contextlib.suppress(OSError):
            self._pickler.dump(request)
            self._requests.flush()
        reply = self._replies.readline(_LONGEST_REPLY)
        if not self._verdict and reply and not reply.startswith(_LAST_WORDS):
            fault: Exception = BotFaultError("wrote to a file that it had not opened")
            with contextlib.suppress(ValueError, RecursionError):
                match json.loads(reply):
                    case int(answer) if 0 <= answer < answers:
                        self._allowed = None
                        return answer
                    case [str(words), str(kind)] if kind in _FAULTS:
                        fault = _FAULTS[kind](words)
            raise fault
        where = place(_dumped_stack(self._replies.read(_LONGEST_REPLY)))
        raise BotFaultError((self._verdict or self._ending()) + where)

    def tidy(self) -> None:
        """Before a new generator is sent, which takes as much room as many moves."""
        self._asked += 25
        if self._asked > _MOVES_REMEMBERED:
            with contextlib.suppress(OSError):
                self._pickler.dump(None)
            self._pickler, self._asked = pickle.Pickler(self._requests), 0

    def close(self) -> None:
        self._closed.set()
        self._tree.kill()
        with contextlib.suppress(OSError), self._process:
            pass

    def _ending(self) -> str:
        self._tree.kill()
        status = self._process.wait()
        return f"exited with status {status}" if status >= 0 else f"crashed with signal {-status}"

    def _watch(self, megabytes: int | None) -> None:
        # Time is counted in ticks, so that a machine that sleeps or stalls costs the bot nothing.
        for tick in count(1):
            if self._closed.wait(_TICK):
                return
            allowed, is_due = self._allowed, tick % _TICKS_A_WEIGHING == 0
            if allowed is not None and self._waited >= allowed:
                self._verdict = f"took more than {allowed:g} s"
            elif megabytes and is_due and self._tree.uses_more_than(megabytes * 1_000_000):
                self._verdict = f"used more than {megabytes:,} MB of memory"
            if self._verdict:
                break
            self._waited += _TICK
        # The bot gets a moment to say which line it is on.
        self._process.terminate()
        self._closed.wait(_LAST_WORDS_SECONDS)
        self._tree.kill()


def _dumped_stack(dump: bytes) -> Iterator[tuple[str, int]]:
    """Reads what `faulthandler` wrote, which is in ASCII and has the latest call first."""
    for file, line in reversed(re.findall(rb'File "(.*)", line (\d+)', dump)):
        yield file.decode("unicode_escape", "replace"), int(line)


def serve() -> None:
    """The bot's side. Its own input is empty, and its output goes to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    bot: Any = None
    if sys.platform != "win32":
        # Unlike a handler in Python, these also tell the line of a crash, or of a loop in C.
        faulthandler.enable(replies, all_threads=False)
        faulthandler.register(signal.SIGTERM, replies, all_threads=False, chain=True)
        os.register_at_fork(after_in_child=lambda: _cut_off(requests, replies))
    unpickler, rng = pickle.Unpickler(requests), None
    history: Log[Any] = Log()
    try:
        while True:
            match unpickler.load():
                case None:
                    unpickler = pickle.Unpickler(requests)
                case before, after, known, news, given:
                    history = reduce(Log.plus, reversed(news), history if known else Log())
                    view = View._make((*before, history, *after))
                    if given is not rng:
                        # So that a bot that calls `random.choice` repeats with the seed too.
                        random.seed(hash(given.getstate()[1]))
                    rng = given
                    replies.write(b"%d\n" % checked_choice(bot, view, given))
                case name, folder:
                    with contextlib.suppress(OSError):  # A cluster's worker may lack it.
                        os.chdir(folder)
                    random.seed(0)
                    bot = load_bot(name)
                    replies.write(b"0\n")
    except (BotFaultError, SetupError) as fault:
        _leave(replies, fault)
    except (EOFError, pickle.UnpicklingError, OSError):
        os._exit(0)
    except BaseException as error:
        _leave(replies, BotFaultError(f"raised {describe(error, None)}"))


def _leave(replies: IO[bytes], fault: Exception) -> NoReturn:
    replies.write(json.dumps([str(fault), type(fault).__name__]).encode() + b"\n")
    os._exit(1)


def _cut_off(*pipes: IO[bytes]) -> None:
    """A fork of the bot must not answer too, nor keep a pipe open when the bot has gone."""
    with Path(os.devnull).open("r+b") as nothing:
        for pipe in pipes:
            os.dup2(nothing.fileno(), pipe.fileno(), inheritable=False)
