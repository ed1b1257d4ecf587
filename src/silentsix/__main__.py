"""Starts the `silentsix` command, for which `python -m silentsix` can stand."""

import os
import sys

from silentsix import __path__


def main() -> None:
    try:
        from silentsix import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    # `-m` puts the working folder first, where a pupil's `random.py` would hide Python's own.
    if not sys.flags.safe_path and sys.path[0] + os.sep + "silentsix" not in __path__:
        sys.path.append(sys.path.pop(0))
    main()
