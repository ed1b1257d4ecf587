"""Reads a record from disk, and words what is wrong with one."""

from pathlib import Path

from silentsix.files import cause
from silentsix.rules import RecordError
from silentsix.rules.json_text import MAX_BYTES
from silentsix.terminal.safe_text import safe


def read_record(file: str) -> bytes:
    """The file's bytes, or enough of them to show that it is too large. Raises `RecordError`."""
    if not file:
        raise RecordError("a file name cannot be empty")
    path = Path(file)
    try:
        # Asked first, because Windows reports opening a folder as a lack of permission.
        if path.is_dir():
            raise RecordError("it is a folder: name the record files inside it")
        with path.open("rb") as stream:
            # A pipe or a device has no size to ask for, and may never end.
            return stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise RecordError("there is no such file") from None
    except OSError as error:
        raise RecordError(f"it cannot be read: {cause(error)}") from None


def complaint(file: str, error: RecordError) -> str:
    """One line naming the file, the place and the cause."""
    return safe(f"{file or repr(file)}: {error}")
