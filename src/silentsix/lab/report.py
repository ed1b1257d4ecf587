"""A simulation as one HTML page that loads nothing from elsewhere."""

import base64
import io
from collections.abc import Iterable, Iterator
from html import escape

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from silentsix.lab.run import Outcome, headline, round_rows, win_rows
from silentsix.lab.tally import Histogram

_BAR, _INK = "#4a86c5", "#222222"
_SHOWN = 0.999
"""A histogram ends where it has shown this share, or a few freak rounds would squash it."""

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Silent Six simulation</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; color: #222; max-width: 64rem; margin: 2rem auto;
  padding: 0 1rem; }}
.grid {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
  gap: 0 2rem; align-items: start; }}
table {{ border-collapse: collapse; margin-bottom: 1rem; font-variant-numeric: tabular-nums; }}
th, td {{ text-align: left; padding: .2rem 1rem .2rem 0; border-bottom: 1px solid #ddd; }}
h2 {{ margin-bottom: 0; }}
p {{ margin-top: 0; }}
img {{ width: 100%; }}
</style>
<main>
<h1>Silent Six simulation</h1>
<p>{headline}</p>
<div class="grid">
{parts}
</div>
</main>
</html>
"""


def page(result: Outcome, matches: Outcome) -> str:
    """`matches` is a run with a target, which may be `result` itself."""
    heads, *wins = win_rows(result)
    tables = [_table(heads, wins), _table(("Measure", "Value"), round_rows(result))]
    parts = "\n".join([*tables, *_plots(result, matches)])
    return _PAGE.format(headline=escape(headline(result)), parts=parts)


def _table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{row('th', heads)}{''.join(row('td', cells) for cells in rows)}</table>"


def _plots(result: Outcome, matches: Outcome) -> Iterator[str]:
    tally = result.tally
    yield _wins(result)
    yield _histogram("Round length", "plays and draws in a round", tally.lengths)
    yield _histogram("Largest hand", "cards in a round's largest hand", tally.largest_hands)
    yield _histogram("Races", "races in a round", tally.races)
    yield _histogram("Silence", "plays made in silence in a round", tally.silent_plays)
    title = f"Rounds to {matches.experiment.rules.target}"
    yield _histogram(title, "rounds in a match", matches.tally.match_lengths, of="matches")


def _wins(result: Outcome) -> str:
    seats = range(len(result.experiment.bots))
    figure, axes = _blank("seat", "share of wins")
    axes.bar(seats, [result.tally.win_rate(seat) for seat in seats], color=_BAR, width=0.6)
    axes.vlines(seats, *zip(*map(result.tally.interval, seats), strict=True), color=_INK)
    axes.axhline(1 / len(seats), color=_INK, linestyle="--", linewidth=0.8)
    return _section("Wins by seat", "With 95% intervals. The dashes mark an even share.", figure)


def _histogram(title: str, measure: str, counts: Histogram, of: str = "rounds") -> str:
    total, values = counts.total(), counts.counts.nonzero()[0]
    shown = values[values <= counts.counts.cumsum().searchsorted(_SHOWN * total)]
    figure, axes = _blank(measure, f"share of {of}")
    axes.bar(shown, counts.counts[shown] / total, color=_BAR, width=1 if shown[-1] > 60 else 0.85)
    caption = f"Mean {counts.mean():.2f}, from {values[0]} to {values[-1]}, in {total:,} {of}."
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
