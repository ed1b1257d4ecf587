"""Reads a move as a person types it: `r7`, `Red 7`, `1 blue`, or a number from the list."""

import re
import unicodedata

from silentsix.drawing import SHAPES
from silentsix.rules import COLORS, Card, Color, Draw, Move, NotationError, Pass, Play, View
from silentsix.rules.cards import NUMBERS, WILD
from silentsix.rules.errors import quote

_WORD = re.compile(r"[0-9]+|[a-z]+|[^\s,.:;()!-]")
_FILLERS = ("play", "a", "the", "as", "and")
_SHAPE_WORDS = {ord(shape): f" {color} " for color, shape in SHAPES.items()}


class UnreadableError(NotationError):
    """Text that does not even look like a move."""


def choices(view: View) -> list[Move]:
    """The list to number. Wilds are all alike, so one stands for them all, and comes last."""
    wilds = [m for m in view.legal_moves if isinstance(m, Play) and m.card.is_wild]
    return [move for move in view.legal_moves if move not in wilds] + wilds[: len(COLORS)]


def read_move(line: str, view: View) -> Move:
    """The move that `line` means, legal or not. Raises `NotationError`."""
    text = unicodedata.normalize("NFKC", line).lower().translate(_SHAPE_WORDS)
    words = [word for word in _WORD.findall(text) if word not in _FILLERS]
    match words:
        case [number] if _number(number) is not None:
            return _from_list(int(number), view)
        case [word] if "draw".startswith(word):
            return Draw(view.seat)
        case [word] if "pass".startswith(word):
            return Pass(view.seat)
        case [word] if len(word) == 2 and word[0] == "w" and _color(word[1]):
            words = list(word)
    return _play(line, words, view)


def _from_list(number: int, view: View) -> Move:
    listed = choices(view)
    if not 1 <= number <= len(listed):
        numbers = "1" if len(listed) == 1 else f"1 to {len(listed)}"
        raise NotationError(f"there is no choice {number}: type {numbers}, or a card such as r7")
    return listed[number - 1]


def _play(line: str, words: list[str], view: View) -> Play:
    colors = [color for word in words if (color := _color(word))]
    numbers = [number for word in words if (number := _number(word)) is not None]
    wilds = [WILD for word in words if "wild".startswith(word)]
    is_all_read = len(colors) + len(numbers) + len(wilds) == len(words)
    if is_all_read and {*numbers, *wilds} == {WILD} and len(numbers) <= 1 and len(colors) <= 2:
        return _wild(colors, view)
    if not is_all_read or wilds or len(colors) != 1 or len(numbers) != 1:
        raise UnreadableError(f"{quote(line.strip())} is not a move")
    if numbers[0] not in NUMBERS:
        raise NotationError(f"there is no {colors[0]} {numbers[0]}: the cards go from 1 to 12")
    return Play(view.seat, Card(f"{colors[0][0]}{numbers[0]}"))


def _wild(colors: list[Color], view: View) -> Play:
    """A wild's printed colour is never shown, so the last colour typed is the one to name."""
    held = [card for card in view.hand if card.is_wild]
    if not held:
        raise NotationError("you don't hold a Wild 1")
    if not colors:
        raise NotationError("a Wild 1 needs a colour, as in: wild blue")
    return Play(view.seat, next((c for c in held if c.color is colors[0]), held[0]), colors[-1])


def _color(word: str) -> Color | None:
    return next((color for color in COLORS if color.startswith(word)), None)


def _number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else None
