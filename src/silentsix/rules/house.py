"""The house rules. The defaults are the printed game."""

from dataclasses import dataclass

from silentsix.rules.errors import SetupError, quote

MAX_TARGET = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    target: int | None = None
    """Play scored rounds until a total reaches this. `None` is one round without scores."""
    draw_one: bool = False
    """Draw at most one card a turn, then play or pass."""
    silence: bool = True
    """A 6 hushes the table."""
    race: bool = True
    """A 10 on a 10 starts a race."""

    def __post_init__(self) -> None:
        target = self.target
        if target is not None and (type(target) is not int or not 1 <= target <= MAX_TARGET):
            raise SetupError(
                f"the rule 'target' must be a whole number from 1 to {MAX_TARGET}, "
                f"not {quote(target)}"
            )
        for name in ("draw_one", "silence", "race"):
            if type(value := getattr(self, name)) is not bool:
                raise SetupError(f"the rule '{name}' must be true or false, not {quote(value)}")
