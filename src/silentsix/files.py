"""Where a user's games are kept, and how a file is written without risk to the old one."""

import os
from pathlib import Path


def user_folder() -> Path:
    from platformdirs import user_data_path  # The library loads only the standard library.

    return user_data_path("silentsix", appauthor=False)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def write_atomically(path: Path, data: bytes) -> None:
    """A crash or a full disk leaves the old file whole."""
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
