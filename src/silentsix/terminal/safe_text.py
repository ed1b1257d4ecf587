"""Makes someone else's text harmless to print."""

import re

# Controls, line breaks, marks that reorder a line, and the surrogates of an undecodable file
# name. Joiners are left alone: Persian names and emoji need them.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def safe(text: str, encoding: str = "utf-8") -> str:
    """`text` with a visible escape for whatever would steer a terminal or not fit `encoding`."""
    shown = _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return shown.encode(encoding, "backslashreplace").decode(encoding)
