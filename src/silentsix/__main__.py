"""Lets `python -m silentsix` stand for the `silentsix` command."""

from silentsix.cli import main

if __name__ == "__main__":
    main()
