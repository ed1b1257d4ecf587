"""Keeps a game on disk after every move, and never writes over anything but itself."""

import itertools
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

from silentsix.files import cause, user_folder, write_atomically


def own_folder() -> Path:
    return user_folder() / "terminal"


class SaveFile:
    """Where a game is kept. Without a `path`, or if that fails, it takes a new file of its own."""

    def __init__(self, path: Path | None = None, content: bytes = b"") -> None:
        self.path = path
        self.is_up_to_date = True
        self._content = content

    def write(self, data: bytes) -> None:
        """Raises `OSError`, also if the file holds something that this game did not put there."""
        if self.path is None:
            self._start_afresh(data)
        elif self.path.is_file() and not self._is_untouched(self.path):
            raise FileExistsError("it holds something else")
        else:
            write_atomically(self.path, data)
        self._content = data

    def keep(self, data: bytes) -> str | None:
        """Write somewhere, if that can be done at all. Returns any news for the player."""
        was_fine, self.is_up_to_date = self.is_up_to_date, True
        try:
            self.write(data)
            return None
        except OSError as error:
            trouble = f"{self.path or 'The game'} cannot be saved: {cause(error)}."
        try:
            self._start_afresh(data)
        except OSError:
            self.is_up_to_date = False
            return f"{trouble} Trying again after each move." if was_fine else None
        self._content = data
        return f"{trouble} The game is now kept in {self.path}"

    def _is_untouched(self, path: Path) -> bool:
        with path.open("rb") as stream:
            return stream.read(len(self._content) + 1) in (self._content, b"")

    def _start_afresh(self, data: bytes) -> None:
        try:
            self.path = _new_file(own_folder(), data)
        except OSError:
            self.path = _new_file(Path(tempfile.gettempdir()), data)


def command_line(*arguments: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["silentsix", *arguments])


def _new_file(folder: Path, data: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    today, numbers = time.strftime("%Y-%m-%d"), itertools.count(1)
    while True:
        path = folder / f"game-{today}-{next(numbers)}.json"
        try:
            path.touch(exist_ok=False)
            write_atomically(path, data)
        except FileExistsError:
            continue
        except OSError:
            path.unlink(missing_ok=True)
            raise
        return path
