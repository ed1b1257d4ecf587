"""The house rules, each declared once. The defaults are the printed game.

Flags, table settings, records, the lab and the adapters all follow from the fields of `Rules`.
"""

from dataclasses import astuple, dataclass, field, fields
from typing import Any, NamedTuple

from silentsix.rules.errors import SetupError, quote


class HouseRule(NamedTuple):
    """A switch, or with `numbers` one of those, which `None` leaves to the printed game."""

    default: bool | None
    help: str
    words: str
    """Names the rule in a list of those that were changed. `{}` is its value."""
    numbers: range | None = None


def rule(default: bool | None, text: str, words: str, numbers: range | None = None) -> Any:  # noqa: ANN401
    return field(default=default, metadata={HouseRule: HouseRule(default, text, words, numbers)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    target: int | None = rule(None, "Play matches to this score.", "", range(1, 1001))
    draw_one: bool = rule(False, "Draw at most one card a turn.", "draw one card at most")
    silence: bool = rule(True, "A 6 hushes the table.", "no silence")
    race: bool = rule(True, "A 10 on a 10 starts a race.", "no race")
    hand_size: int | None = rule(None, "Deal this many cards each.", "{} cards each", range(3, 9))

    def __post_init__(self) -> None:
        for name, each in declared().items():
            value, numbers = getattr(self, name), each.numbers
            if not numbers and type(value) is not bool:
                raise SetupError(f"the rule '{name}' must be true or false, not {quote(value)}")
            if numbers and value is not None and (type(value) is not int or value not in numbers):
                wanted = f"a whole number from {numbers[0]} to {numbers[-1]}"
                raise SetupError(f"the rule '{name}' must be {wanted}, not {quote(value)}")

    def __getstate__(self) -> tuple[object, ...]:
        return astuple(self)

    def __setstate__(self, values: tuple[object, ...]) -> None:
        """An older pickle lacks the newest rules, which keep their defaults. So add rules last."""
        vars(self).update(zip(declared(), values, strict=False))


def declared() -> dict[str, HouseRule]:
    return {each.name: each.metadata[HouseRule] for each in fields(Rules)}


def changes(rules: Rules) -> dict[str, Any]:
    """The rules that differ from the printed game, and their values."""
    usual = declared()
    return {name: value for name, value in vars(rules).items() if value != usual[name].default}


def in_words(rules: Rules) -> list[str]:
    """The changes, but for the target, which every account words in its own way."""
    words = (declared()[name].words.format(v) for name, v in changes(rules).items())
    return list(filter(None, words))
