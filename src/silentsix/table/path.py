"""The path: the lesson, chapters of puzzles with a round after each home, and a game to 100."""

from functools import cache
from random import Random
from typing import Literal

from msgspec import Struct

from silentsix import puzzles
from silentsix.rules import house
from silentsix.rules.cards import format_cards
from silentsix.table.lesson import LESSON
from silentsix.table.refusal import RefusalError
from silentsix.table.scenario import Scenario

MORE = "more"
"""With a level after it, a puzzle that is made on the spot."""

# Each home's ideas, and the opponent who waits after them.
_HOMES = {
    "mouse": (("color", "number"), "gentle"),
    "penguins": (("pair",), None),
    "sloth": (("eights",), "random"),
    "chameleon": (("wild_last", "name_color"), "clever"),
    "parrot": (("block", "force"), "expert"),
}


class Step(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: Literal["lesson", "puzzle", "round", "match", "more"]
    home: str
    idea: str = ""
    bot: str = ""


@cache
def steps() -> dict[str, Step]:
    """By id, in order."""
    found = [Step(LESSON.id, "lesson", "mouse")]
    for home, (ideas, bot) in _HOMES.items():
        found += [Step(p.id, "puzzle", home, p.idea) for p in puzzles.path() if p.idea in ideas]
        if bot:
            found.append(Step(f"round-{bot}", "round", home, bot=bot))
    found += [Step("match", "match", "finish", bot="clever"), Step(MORE, "more", "finish")]
    return {step.id: step for step in found}


def scenario(name: str, rng: Random) -> Scenario:
    if name == LESSON.id:
        return LESSON
    if name in (levels := [f"{MORE}-{level}" for level in range(puzzles.LEVELS)]):
        return _of_puzzle(name, puzzles.make(levels.index(name), rng))
    match steps().get(name):
        case Step(kind="puzzle"):
            return _of_puzzle(name, next(each for each in puzzles.path() if each.id == name))
        case Step(kind="round" | "match" as kind, bot=bot):
            return Scenario(name, bot, "finish", {"target": 100 if kind == "match" else None})
    raise RefusalError("malformed", "there is no such scenario")


def _of_puzzle(name: str, puzzle: puzzles.Puzzle) -> Scenario:
    start = puzzle.game.round
    rules, deck, moves = house.changes(start.rules), format_cards(start.deck), start.moves
    return Scenario(name, "gentle", "go_out", rules, deck, tuple(map(str, moves)), idea=puzzle.idea)
