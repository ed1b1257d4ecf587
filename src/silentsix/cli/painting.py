"""How cards, colours and names look in a terminal."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from silentsix.cli.safe_text import safe
from silentsix.rules import Card, Color

MAX_NAME = 24

# A shape for each colour, so that cards can be told apart without seeing colour.
_SHAPES = {Color.RED: "♥", Color.YELLOW: "★", Color.GREEN: "♣", Color.BLUE: "♦"}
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
        self._shapes = encoding.lower().startswith("utf")
        names = [safe(_shortened(name), encoding) for name in players]
        self._names = [
            name if name and names.count(name) == 1 else f"{name or 'Player'} (seat {seat})"
            for seat, name in enumerate(names)
        ]

    def name(self, seat: int) -> Text:
        return Text.assemble((self._names[seat], "bold"))

    def names(self, seats: Sequence[int]) -> Text:
        *others, last = map(self.name, seats)
        return Text.assemble(Text(", ").join(others), " and ", last) if others else last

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
        shape = f"{_SHAPES[color]} " if self._shapes else ""
        return Text.assemble((f"{shape}{words}", _STYLES[color]))

    def _short(self, card: Card) -> Text:
        if card.is_wild:
            return Text("Wild", _WILD_STYLE)
        text = f"{_SHAPES[card.color]}{card.number}" if self._shapes else str(card)
        return Text(text, _STYLES[card.color])


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 3]}..."
