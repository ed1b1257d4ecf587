"""A seat's `View` as text."""

from silentsix.rules import SetupError, View
from silentsix.rules.cards import format_cards
from silentsix.rules.errors import quote

RENDER_MODES = ("ansi", "human")


def describe(view: View) -> str:
    turn = "nobody" if view.turn is None else f"seat {view.turn}"
    lines = [
        f"Seat {view.seat} holds: {format_cards(view.hand) or 'nothing'}",
        f"Top card: {view.top}, colour {view.color}{', in silence' * view.silent}",
        f"To play: {turn}{', who has drawn' * view.has_drawn}",
        f"Cards by seat: {' '.join(map(str, view.hand_sizes))}",
        f"Draw pile: {view.draw_pile_size}, rebuilds: {view.rebuilds}",
        f"Discards: {format_cards(view.discards)}",
    ]
    if view.rules.target:
        lines.append(f"Scores to {view.rules.target}: {' '.join(map(str, view.scores))}")
    return "\n".join(lines)


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise SetupError(f"there is no render mode {quote(mode)}: use {' or '.join(RENDER_MODES)}")


def render(view: View, mode: str | None) -> str | None:
    if mode is None:
        raise SetupError("there is nothing to render: make the environment with render_mode='ansi'")
    if mode == "ansi":
        return describe(view)
    print(describe(view), end="\n\n")
    return None
