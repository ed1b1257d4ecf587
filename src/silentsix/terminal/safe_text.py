"""Makes someone else's text harmless to print, in the characters that the terminal has."""

import os
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Controls, line breaks, marks that reorder a line, and the surrogates of an undecodable file
# name. Joiners are left alone: Persian names and emoji need them.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def safe(text: str, encoding: str = "utf-8") -> str:
    """`text` with a visible escape for whatever would steer a terminal or not fit `encoding`."""
    shown = _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return shown.encode(encoding, "backslashreplace").decode(encoding)


def encoding_of(console: "Console") -> str:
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
    is_plain = locale in ("C", "POSIX") or (codeset and not codeset.startswith("utf"))
    return "ascii" if is_plain and console.encoding == "utf-8" else console.encoding
