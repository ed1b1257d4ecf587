"""The commands print other people's text the way that the terminal game does."""

from silentsix.terminal.safe_text import safe

__all__ = ["safe"]
