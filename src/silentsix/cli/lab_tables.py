"""An experiment's figures as tables for the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table

from silentsix.lab import figures
from silentsix.lab.run import Result
from silentsix.terminal.safe_text import safe


def print_tables(result: Result) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(figures.headline(result))
    heads, *rows = figures.win_rows(result)
    wins = Table(*heads, box=box.SIMPLE_HEAD)
    for column in wins.columns:
        column.overflow = "fold"
    wins.columns[-2].justify = "right"
    for row in rows:
        wins.add_row(*(safe(cell, console.encoding) for cell in row))
    console.print(wins)
    means = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for row in figures.round_rows(result):
        means.add_row(*row)
    means.columns[-1].justify = "right"
    console.print(means)
