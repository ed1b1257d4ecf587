"""Which characters the terminal can show."""

import os

from rich.console import Console

_PLAIN_LOCALES = ("C", "POSIX")


def encoding_of(console: Console) -> str:
    """The stream's encoding, or ASCII where Python writes UTF-8 though the locale says otherwise.

    It does so in the C locale, and in one that is not installed.
    """
    env = os.environ
    if env.get("PYTHONIOENCODING") or env.get("PYTHONUTF8") == "1":
        return console.encoding
    # Python itself sets LC_CTYPE to C.UTF-8 on finding the C locale.
    ctype = env.get("LC_CTYPE", "").removeprefix("C.UTF-8")
    locale = env.get("LC_ALL") or ctype or env.get("LANG", "")
    codeset = locale.partition(".")[2].lower()
    is_plain = locale in _PLAIN_LOCALES or (codeset and not codeset.startswith("utf"))
    return "ascii" if is_plain and console.encoding == "utf-8" else console.encoding
