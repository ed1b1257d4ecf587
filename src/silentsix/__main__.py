"""Lets `python -m silentsix` stand for the `silentsix` command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `-m` puts the working folder first, where a pupil's `random.py` would hide Python's own.
    if not sys.flags.safe_path and Path(sys.path[0]) != Path(__file__).parents[1]:
        sys.path.append(sys.path.pop(0))

    from silentsix.cli import main

    main()
