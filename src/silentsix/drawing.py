"""A round as HTML, for a notebook."""

from collections.abc import Mapping, Sequence

from silentsix.rules import Card, Cards, Color, View
from silentsix.rules.view import situation

SHAPES = {Color.RED: "♥", Color.YELLOW: "★", Color.GREEN: "♣", Color.BLUE: "♦"}
"""One for each colour, so that cards can be told apart without seeing colour."""

# Inline styles, because notebooks strip style sheets from output that they do not trust.
_FACES = {
    Color.RED: "background:#c62828;color:#fff",
    Color.YELLOW: "background:#fbc02d;color:#222",
    Color.GREEN: "background:#2e7d32;color:#fff",
    Color.BLUE: "background:#1565c0;color:#fff",
}
_WILD_FACE = "background:#6a1b9a;color:#fff"
_BACK = "background:#546e7a;color:#546e7a"
_CARD = (
    "display:inline-block;width:2.4em;padding:.3em 0;margin:2px;border-radius:6px;"
    "text-align:center;vertical-align:middle;font-weight:bold;line-height:1.3"
)


def view_as_html(view: View) -> str:
    names = [f"Seat {seat}" for seat in range(len(view.hand_sizes))]
    return as_html(view, names, {view.seat: view.hand})


def as_html(view: View, names: Sequence[str], shown: Mapping[int, Cards]) -> str:
    """The table, with the hands in `shown` face up and the others face down."""
    rows = [_row(f"{view.draw_pile_size} to draw", _face(view.top) + _text(f" {situation(view)}"))]
    for seat, name in enumerate(names):
        score = f" (score {view.scores[seat]})" if view.rules.target else ""
        backs = _card(_BACK, "face down", "?<br>?") * view.hand_sizes[seat]
        cards = "".join(map(_face, shown[seat])) if seat in shown else backs
        rows.append(_row(f"{'▸ ' if seat == view.turn else ''}{name}{score}", cards))
    return f"<table>{''.join(rows)}</table>"


def _row(label: str, content: str) -> str:
    # The classes keep MathJax from reading a name with dollar signs as a formula.
    heading = f'<th class="tex2jax_ignore mathjax_ignore"><bdi>{_text(label)}</bdi></th>'
    return f'<tr>{heading}<td style="text-align:left">{content}</td></tr>'


def _face(card: Card) -> str:
    if card.is_wild:
        return _card(_WILD_FACE, str(card), f"W<br>{card}")
    return _card(_FACES[card.color], str(card), f"{card.number}<br>{SHAPES[card.color]}")


def _card(face: str, title: str, content: str) -> str:
    return f'<span title="{title}" style="{_CARD};{face}">{content}</span>'


def _text(text: str) -> str:
    from html import escape  # Its table of entities is slow to load.

    return escape(text)


# Jupyter looks for this method. It is added here, since the rules know nothing of drawing.
View._repr_html_ = view_as_html  # type: ignore[attr-defined]
