"""The table's phrases, in words. Bots answer the phrase nearest to what a person typed."""

import re

from silentsix.table.commands import Phrase

_PHRASES: dict[Phrase, tuple[str, str]] = {
    "hello": ("Hello!", "hello|hi|hey"),
    "well-done": ("Well done!", "well done|good|nice"),
    "oh-no": ("Oh no!", "oh no|oops|ugh"),
    "ha-ha": ("Ha ha!", "(ha|he)+h?|lol"),
    "your-turn": ("Your turn!", "your turn|hurry"),
    "thanks": ("Thanks!", "thanks?"),
    "watch-out": ("Watch out!", "(watch|look) out"),
    "wow": ("Wow!", "wow"),
}

WORDS: dict[str, str] = {phrase: words for phrase, (words, _) in _PHRASES.items()}


def nearest_phrase(typed: str) -> Phrase:
    for phrase, (_, pattern) in _PHRASES.items():
        if re.search(rf"\b({pattern})\b", typed, re.IGNORECASE):
            return phrase
    return "wow"
