"""An experiment's figures: as data for programs, and as tables for a terminal or a page."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from silentsix.lab import games_in_words
from silentsix.rules import Rules
from silentsix.rules.house import changes, in_words

if TYPE_CHECKING:
    from silentsix.lab.experiment import Experiment
    from silentsix.lab.tally import Tally

_MEASURES = {
    "rounds": "Rounds",
    "plays": "Plays",
    "draws": "Draws",
    "races": "Races",
    "silent_plays": "Plays in silence",
    "largest_hand": "Largest hand",
}


class Outcome(NamedTuple):
    experiment: "Experiment"
    tally: "Tally"
    seconds: float
    """Playing time, without start-up."""

    @property
    def is_complete(self) -> bool:
        return self.tally.games == self.experiment.games


class Grid(NamedTuple):
    """A table of words and figures."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    figures: Sequence[int]
    """The columns that are set to the right."""
    title: str = ""

    def html(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            sides = ("right" if column in self.figures else "left" for column in range(len(cells)))
            return "<tr>{}</tr>".format(
                "".join(
                    f'<{tag} style="text-align:{side}"><bdi>{escape(cell)}</bdi></{tag}>'
                    for cell, side in zip(cells, sides, strict=True)
                )
            )

        rows = "".join([row("th", self.heads), *(row("td", cells) for cells in self.rows)])
        caption = f"<caption>{escape(self.title)}</caption>" if self.title else ""
        # The classes keep MathJax from reading a name with dollar signs as a formula.
        return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{rows}</table>'

    def text(self) -> str:
        lines = [self.heads, *self.rows] if self.heads else self.rows
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]

        def padded(line: Sequence[str]) -> Iterator[str]:
            for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
                yield cell.rjust(width) if column in self.figures else cell.ljust(width)

        return "\n".join(
            [self.title, *("  ".join(padded(line)).rstrip() for line in lines)]
        ).lstrip("\n")


class Results:
    """What `simulate` or `arena` found. It prints as tables, and draws them in a notebook."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome

    def rows(self) -> list[dict[str, Any]]:
        """For `pandas.DataFrame` or `csv.DictWriter`: a row for each bot, or each measure."""
        experiment, tally, _ = self._outcome
        if not experiment.rotate:
            return list(_measured(self._outcome))
        return [
            {"bot": name, "win_rate": tally.win_rate(bot), "low": low, "high": high}
            for bot, name in enumerate(experiment.names)
            for low, high in [tally.interval(bot)]
        ]

    def as_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        experiment, tally, seconds = outcome = self._outcome
        bots = range(len(experiment.bots))
        rates, intervals = [*map(tally.win_rate, bots)], [[*tally.interval(bot)] for bot in bots]
        facts: dict[str, Any] = {"rounds": tally.games}
        if experiment.rotate:
            facts["bots"] = [
                {"name": name, "win_rate": rates[bot], "ci95": intervals[bot]}
                for bot, name in enumerate(experiment.names)
            ]
        else:
            facts |= {
                "win_share": rates,
                "ci95": intervals,
                "mean_plays": tally.plays / tally.rounds,
                "mean_draws": tally.draws / tally.rounds,
                "races_per_round": tally.races.mean(),
                "stalemates": tally.stalemates,
                "seconds": seconds,
            }
        if experiment.rules.target:
            facts["rounds_per_match"] = tally.match_lengths.mean()
        if experiment.compared:
            facts["comparison"] = self.rows()
        if not outcome.is_complete:
            facts["interrupted"] = True
        return facts

    def __repr__(self) -> str:
        return "\n\n".join([headline(self._outcome), *map(Grid.text, grids(self._outcome))])

    def _repr_html_(self) -> str:
        return f"<p>{headline(self._outcome)}</p>{''.join(map(Grid.html, grids(self._outcome)))}"


def headline(outcome: Outcome) -> str:
    experiment, tally, seconds = outcome
    facts = [games_in_words(tally.games, experiment.rules), *in_words(experiment.rules)]
    facts += [f"talk after {experiment.talk * 100:g}% of plays"] if experiment.talk else []
    return ", ".join([*facts, f"seed {experiment.seed}", f"{seconds:.2f} s"])


def grids(outcome: Outcome) -> list[Grid]:
    if outcome.experiment.compared:
        return list(_comparisons(outcome))
    return [_wins(outcome), _means(outcome)]


def span(low: float, high: float, form: str = ".2%") -> str:
    return f"{low:{form}} to {high:{form}}"


def _wins(outcome: Outcome) -> Grid:
    """Where bots change seats, there is no column for the seat."""
    experiment, tally, _ = outcome
    rows = [
        (str(bot), name, f"{tally.win_rate(bot):.2%}", span(*tally.interval(bot)))
        for bot, name in enumerate(experiment.names)
    ]
    heads, first = ("Seat", "Bot", "Wins", "95% interval"), int(experiment.rotate)
    return Grid(heads[first:], [row[first:] for row in rows], [2 - first])


def _means(outcome: Outcome) -> Grid:
    tally = outcome.tally
    rows = [
        ("Plays a round", f"{tally.plays / tally.rounds:.1f}"),
        ("Draws a round", f"{tally.draws / tally.rounds:.1f}"),
        ("Races a round", f"{tally.races.mean():.2f}"),
        ("Plays made in silence", f"{tally.silent_plays.sum() / tally.plays:.1%}"),
        ("Largest hand, on average", f"{tally.largest_hands.mean():.1f}"),
        ("Stalemates", f"{tally.stalemates:,}"),
    ]
    if outcome.experiment.rules.target:
        rows.append(("Rounds a match", f"{tally.match_lengths.mean():.1f}"))
    return Grid((), rows, [1])


def _label(rules: Rules) -> str:
    target = [f"matches to {rules.target}"] if rules.target else []
    return ", ".join(target + in_words(rules)) if changes(rules) else "usual rules"


def _measures(experiment: "Experiment") -> dict[str, str]:
    """Their names, and their headings."""
    wins = {f"wins_{seat}": f"Wins of seat {seat}" for seat in range(len(experiment.bots))}
    has_matches = any(rules.target for rules in (experiment.rules, *(experiment.compared or ())))
    return wins | {
        name: head for name, head in _MEASURES.items() if has_matches or name != "rounds"
    }


def _measured(outcome: Outcome) -> Iterator[dict[str, Any]]:
    experiment, tally, _ = outcome
    for variant, rules in enumerate((experiment.rules, *(experiment.compared or ()))):
        for name in _measures(experiment):
            row = {"rules": _label(rules), "measure": name, **tally.mean(variant, name)._asdict()}
            if experiment.compared:
                keys = ("difference", "difference_low", "difference_high")
                row |= zip(
                    keys, tally.difference(variant, name) if variant else [None] * 3, strict=True
                )
            yield row


def _comparisons(outcome: Outcome) -> Iterator[Grid]:
    experiment, tally, _ = outcome
    for variant, rules in enumerate(experiment.compared or (), 1):
        rows = []
        for name, head in _measures(experiment).items():
            form = ".2%" if name.startswith("wins") else ".2f"
            means = (f"{tally.mean(each, name).value:{form}}" for each in (0, variant))
            gap, low, high = tally.difference(variant, name)
            rows.append((head, *means, f"{gap:+z{form}}", span(low, high, f"+z{form}")))
        heads = ("In a game", "Before", "After", "Difference", "95% interval")
        yield Grid(
            heads, rows, [1, 2, 3], f"Before: {_label(experiment.rules)}. After: {_label(rules)}."
        )
