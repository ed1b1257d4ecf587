"""The options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from silentsix.rules.house import HouseRule, Rules, declared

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


def with_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command a flag for each house rule, in place of its last parameter, `rules`."""

    @functools.wraps(command)
    def with_flags(**options: Any) -> None:  # noqa: ANN401
        rules = Rules(**{name: options.pop(name) for name in declared()})
        command(**options, rules=rules)

    *others, _ = inspect.signature(command).parameters.values()
    flags = [_flag(name, rule) for name, rule in declared().items()]
    vars(with_flags)["__signature__"] = inspect.Signature([*others, *flags])
    return with_flags


def _flag(name: str, rule: HouseRule) -> inspect.Parameter:
    kind: object = Annotated[bool, typer.Option(help=rule.help)]
    if numbers := rule.numbers:
        option = typer.Option(min=numbers[0], max=numbers[-1], metavar="N", help=rule.help)
        kind = Annotated[int | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=rule.default, annotation=kind
    )
