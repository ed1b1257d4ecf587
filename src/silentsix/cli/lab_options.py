"""The options that `simulate` and `arena` share."""

from typing import Annotated

import typer

from silentsix.rules.house import MAX_TARGET

MAX_JOBS = 256

Rounds = Annotated[int, typer.Option(min=1, help="Rounds to play; with --target, matches.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same figures.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_JOBS, help="Processes to play on.", show_default="one a core"),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Target = Annotated[
    int | None, typer.Option(min=1, max=MAX_TARGET, help="Play matches to this score.")
]
DrawOne = Annotated[bool, typer.Option(help="Draw at most one card a turn.")]
Silence = Annotated[bool, typer.Option(help="A 6 hushes the table.")]
Race = Annotated[bool, typer.Option(help="A 10 on a 10 starts a race.")]
