"""How cards, colours and names look in a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

from rich.text import Text

from silentsix.drawing import SHAPES
from silentsix.rules import Card, Color, Move, Play
from silentsix.terminal.safe_text import safe

MAX_NAME = 24

# The usual dark blue is hard to read on black.
_STYLES = {
    Color.RED: "bold red",
    Color.YELLOW: "bold yellow",
    Color.GREEN: "bold green",
    Color.BLUE: "bold bright_blue",
}
_WILD_STYLE = "bold magenta"


class Painter:
    """Makes `Text`, never markup, and only of characters that `encoding` can print."""

    def __init__(self, players: Sequence[str], encoding: str = "utf-8") -> None:
        self._encoding = encoding
        self._shapes = encoding.lower().startswith("utf")
        names = [safe(_legible(_shortened(name), encoding), encoding) for name in players]
        self._names = [
            name if name and names.count(name) == 1 else f"{name or 'Player'} (seat {seat})"
            for seat, name in enumerate(names)
        ]

    def name(self, seat: int) -> Text:
        return Text.assemble((self._names[seat], "bold"))

    def names(self, seats: Sequence[int]) -> Text:
        return listed(map(self.name, seats))

    def words(self, text: str, style: str = "") -> Text:
        """Text that may hold anything."""
        return Text(safe(text, self._encoding), style)

    def move(self, move: Move) -> Text:
        """A turn's move, as a choice to offer."""
        if not isinstance(move, Play):
            return Text(move.verb)
        named = Text.assemble(" as ", self.color(move.color)) if move.color else ""
        return Text.assemble(self.card(move.card), named)

    def color(self, color: Color) -> Text:
        return self._shaped(color, color)

    def card(self, card: Card) -> Text:
        if card.is_wild:
            return Text.assemble((card.name, _WILD_STYLE))
        return self._shaped(card.color, card.name)

    def hand(self, cards: Iterable[Card]) -> Text:
        """Cards in short, wilds last."""
        return Text(" ").join(map(self._short, sorted(cards, key=lambda card: card.is_wild)))

    def _shaped(self, color: Color, words: str) -> Text:
        shape = f"{SHAPES[color]} " if self._shapes else ""
        return Text.assemble((f"{shape}{words}", _STYLES[color]))

    def _short(self, card: Card) -> Text:
        if card.is_wild:
            return Text("Wild", _WILD_STYLE)
        text = f"{SHAPES[card.color]}{card.number}" if self._shapes else str(card)
        return Text(text, _STYLES[card.color])


def listed(items: Iterable[Text]) -> Text:
    *others, last = items
    return Text.assemble(Text(", ").join(others), " and ", last) if others else last


def _legible(name: str, encoding: str) -> str:
    """Without its accents if they cannot be shown: "Papa" reads better than an escape."""
    if safe(name, encoding) == safe(name):
        return name
    return "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 3]}..."
