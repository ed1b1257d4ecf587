"""Table codes, and the secret tokens by which devices are known."""

import hashlib
import re
import secrets

from silentsix.table import RefusalError
from silentsix.table.setup import Device

# No vowels, so no words; no 0, 1, 6, B, D, G, N, P, S, T, V or Z, which are misread or misheard.
ALPHABET = "CFHJKLMQRWXY2345789"
LENGTH = 6

_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,128}")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(character for character in typed.upper() if character.isalnum())


def device_of(token: str) -> Device:
    """Only this hash is ever stored. A token is random and long, so a fast hash is enough."""
    if not _TOKEN.fullmatch(token):
        raise RefusalError("malformed", "a token is 32 to 128 random letters, digits, - or _")
    return hashlib.sha256(token.encode()).hexdigest()[:32]
