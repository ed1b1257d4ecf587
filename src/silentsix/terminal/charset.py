"""Which characters the terminal can show."""

import os

from rich.console import Console

_PLAIN_LOCALES = ("C", "POSIX")


def encoding_of(console: Console) -> str:
    """The stream's encoding, or ASCII in the C locale, where Python writes UTF-8 regardless."""
    env = os.environ
    if env.get("PYTHONIOENCODING") or env.get("PYTHONUTF8") == "1":
        return console.encoding
    # Python itself sets LC_CTYPE to C.UTF-8 on finding the C locale.
    ctype = env.get("LC_CTYPE", "").removeprefix("C.UTF-8")
    locale = env.get("LC_ALL") or ctype or env.get("LANG")
    return "ascii" if locale in _PLAIN_LOCALES else console.encoding
