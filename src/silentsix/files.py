"""Writes a file so that a crash or a full disk leaves the old one whole."""

import os
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        # A device or a pipe must be written to, not replaced.
        path.write_bytes(data)
        return
    # Through a link to the file itself, so that the link survives.
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".silentsix-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
