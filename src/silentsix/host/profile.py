"""One of a device's players: what they have chosen, and what they have earned, which only grows."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from silentsix import puzzles
from silentsix.table import path
from silentsix.table.change import Award
from silentsix.table.commands import Word
from silentsix.table.puzzling import MOST_STARS
from silentsix.table.setup import Animal, Pace, Settings

Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Stars = Annotated[int, Meta(ge=1, le=MOST_STARS)]
MOST_KEPT = 1000
"""Of stars, stickers or aliases. No play makes nearly so many, so a file that has is damaged."""


class Preset(Struct, frozen=True, omit_defaults=True):
    hand_size: int | None = None
    draw_one: bool = False
    pace: Pace = "normal"


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    animal: Animal
    name: str = ""
    bot: Word = "gentle"
    settings: Settings = Settings()
    before_preset: Preset = Preset()
    """What switching off the preset for the youngest goes back to."""
    help: Literal["show", "find"] = "show"
    adds_up: bool = False
    hat: Word | None = None
    back: Word | None = None
    has_played: bool = False
    all_open: bool = False
    """Every step of the path may be played."""


class Profile(Struct, frozen=True):
    id: Id
    number: int
    """Its place among the device's players."""
    choices: Choices
    aliases: Annotated[tuple[Id, ...], Meta(max_length=MOST_KEPT)] = ()
    """The same child's ids on other devices, whose games have been loaded here."""
    stars: Annotated[dict[Word, Stars], Meta(max_length=MOST_KEPT)] = {}
    stickers: Annotated[tuple[Word, ...], Meta(max_length=MOST_KEPT)] = ()
    level: Annotated[int, Meta(ge=0)] = puzzles.LEVELS // 2
    """Of the next puzzle that is made for them."""

    def is_called(self, id_: str | None) -> bool:
        return id_ == self.id or id_ in self.aliases

    def after(self, award: Award) -> "Profile":
        step, level = award.step, self.level
        if step.startswith(f"{path.MORE}-"):
            played = int(step.removeprefix(f"{path.MORE}-"))
            step, level = path.MORE, min(max(played + award.stars - 2, 0), puzzles.LEVELS - 1)
        stars = {step: award.stars} if step else {}
        return replace(self._with(stars, award.stickers), level=level)

    def merged(self, other: "Profile") -> "Profile":
        """The choices stay as they are here."""
        aliases = {*self.aliases, other.id, *other.aliases} - {self.id}
        level = max(self.level, other.level) if path.MORE in other.stars else self.level
        both = self._with(other.stars, other.stickers)
        return replace(both, aliases=tuple(sorted(aliases)), level=level)

    def _with(self, stars: dict[str, int], stickers: tuple[str, ...]) -> "Profile":
        best = self.stars | {step: max(n, self.stars.get(step, 0)) for step, n in stars.items()}
        all_stickers = (*self.stickers, *stickers, *(_path_stickers(best) if stars else ()))
        return replace(self, stars=best, stickers=tuple(dict.fromkeys(all_stickers)))


def _path_stickers(stars: dict[str, int]) -> list[str]:
    steps = [step for step in path.steps().values() if step.kind == "puzzle"]
    unsolved = {step.idea for step in steps if step.id not in stars}
    earned = {
        "lesson": "lesson" in stars,
        "three_stars": any(stars.get(step.id) == MOST_STARS for step in steps),
        "chapter": len(unsolved) < len(puzzles.IDEAS),
        "path": not unsolved,
    }
    return [name for name, is_earned in earned.items() if is_earned]
