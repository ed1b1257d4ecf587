"""A simulation's plots, as sections of a page."""

import base64
import io
from collections.abc import Iterator

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from silentsix.lab import counted
from silentsix.lab.results import Outcome
from silentsix.lab.tally import Histogram

_BAR, _INK = "#4a86c5", "#222222"
_SHOWN = 0.999
"""A histogram ends where it has shown this share, or a few freak rounds would squash it."""


def plots(result: Outcome, matches: Outcome) -> Iterator[str]:
    tally = result.tally
    yield _wins(result)
    yield _histogram("Round length", "plays and draws in a round", tally.lengths)
    yield _histogram("Largest hand", "cards in a round's largest hand", tally.largest_hands)
    yield _histogram("Races", "races in a round", tally.races)
    yield _histogram("Silence", "plays made in silence in a round", tally.silent_plays)
    title = f"Rounds to {matches.experiment.rules.target}"
    yield _histogram(
        title, "rounds in a match", matches.tally.match_lengths, of=("match", "matches")
    )


def _wins(result: Outcome) -> str:
    seats = range(len(result.experiment.bots))
    figure, axes = _blank("seat", "share of wins")
    axes.bar(seats, [result.tally.win_rate(seat) for seat in seats], color=_BAR, width=0.6)
    axes.vlines(seats, *zip(*map(result.tally.interval, seats), strict=True), color=_INK)
    axes.axhline(1 / len(seats), color=_INK, linestyle="--", linewidth=0.8)
    return _section("Wins by seat", "With 95% intervals. The dashes mark an even share.", figure)


def _histogram(
    title: str, measure: str, counts: Histogram, of: tuple[str, str] = ("round", "rounds")
) -> str:
    total, values = counts.total(), counts.counts.nonzero()[0]
    shown = values[values <= counts.counts.cumsum().searchsorted(_SHOWN * total)]
    figure, axes = _blank(measure, f"share of {of[1]}")
    axes.bar(shown, counts.counts[shown] / total, color=_BAR, width=1 if shown[-1] > 60 else 0.85)
    spread = f"from {values[0]} to {values[-1]}"
    caption = f"Mean {counts.mean():.2f}, {spread}, in {counted(total, *of)}."
    return _section(title, caption, figure)


def _blank(across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(5.2, 2.9), layout="constrained")
    axes = figure.add_subplot(xlabel=across, ylabel=up)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    for side in ("top", "right"):
        axes.spines[side].set_visible(False)
    return figure, axes


def _section(title: str, caption: str, figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg")
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
    image = f'<img alt="Bar chart: {title}" src="{source}">'
    return f"<section><h2>{title}</h2><p>{caption}</p>{image}</section>"
