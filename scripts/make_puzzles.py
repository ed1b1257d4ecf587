"""Finds the path's puzzles and writes `puzzles.json`; with `--check`, only compares.

Stars are kept by id, so a released puzzle must not change: add recipes at a chapter's end.
"""

import json
import sys
from math import log2
from pathlib import Path
from random import Random

from silentsix.puzzles import LEVELS
from silentsix.puzzles.lead_in import game_at
from silentsix.puzzles.position import Position
from silentsix.puzzles.search import Goal, alike, dealt, faults, wander
from silentsix.puzzles.solver import luck
from silentsix.rules import record

FILE = Path(__file__).parent.parent / "src" / "silentsix" / "puzzles" / "puzzles.json"
TRIES = 100

# The child's hand, the opponent's and the top card, then one in how many guessers may solve it.
# A dot is any plain card, and a 7 is a 7 or an 11. A letter at the end asks for another find.
RECIPES = {
    "color": [
        ".. .. . 1", "... ... . 1", ".... .... . 1",
        ".. .. . 2", "... ... . 2 b", "... ... . 4",
    ],
    "number": [
        ".. .. . 1", "... ... . 1", ".. .. . 2",
        "... ... . 2", "... ... . 3", ".... .... . 6",
    ],
    "pair": [
        "7. .. 7 1", "7.. ... 7 1", "7. .. 7 2",
        "7.. 7.. . 2", "77. 7... 7 4", "77.. 77.. . 6",
    ],
    "eights": [
        "88. .. . 1", "8. .. . 2", "88. .. . 2",
        "888. .. . 4", "887. 7.. . 8", "888.. ... . 8",
    ],
    "wild_last": [
        "1. 1. . 2", "1. 88... . 2", "188 1 . 4",
        "17. 1.. 7 4", "18. 1.. . 6", "1.. 1.. . 6",
    ],
    "name_color": [
        "1. .... . 4", "17. 7... . 4", "188. .... . 4",
        "1.. .... . 4", "1.. ..... . 8", "17.. 7.... . 12",
    ],
    "block": [
        "8. . . 2", ".. 8. . 2", "... 8.. . 4",
        "888.. .. . 12", "8877. 77. . 12", "877.. 877. . 12",
        "88... ... . 12", "888... ... . 18", "88877. 77. . 24",
    ],
    "force": [
        "77.. 77.. . 12", "1... ..... . 12", "..... ..... . 16",
        "77... 77... . 18", "77.... 77.... . 24", "877... 877... . 36",
    ],
}  # fmt: skip


def find(idea: str, recipe: str) -> Position:
    child, opponent, top, guessers, *_ = recipe.split()
    goal, rng = Goal(idea, 1 / int(guessers)), Random(f"{idea} {recipe}")
    for _ in range(TRIES):
        cards = []
        for sign in child + opponent + top:
            kind = alike(2 if sign == "." else int(sign))
            cards.append(rng.choice([card for card in kind if card not in cards]))
        position = wander(dealt(cards, len(child)), goal, rng, 1000)
        if not faults(position, goal):
            return position
    raise SystemExit(f"found nothing for {idea} with {recipe!r}")


def difficulty(position: Position) -> float:
    return len(position.child) / 2 + len(position.opponent) / 4 - log2(luck(position))


def entries() -> list[dict[str, object]]:
    found = {
        (f"{idea}-{number}", idea): find(idea, recipe)
        for idea, recipes in RECIPES.items()
        for number, recipe in enumerate(recipes, 1)
    }
    # Each level's endless puzzles grow from eight of these. Levels overlap, for a mix of ideas.
    ranked = sorted(found.values(), key=difficulty)
    starts = [level * (len(ranked) - 8) // (LEVELS - 1) for level in range(LEVELS)]
    return [
        {
            "id": name,
            "idea": idea,
            "levels": [n for n, start in enumerate(starts) if position in ranked[start:][:8]],
            "record": json.loads(record.dumps(game_at(position))),
        }
        for (name, idea), position in found.items()
    ]


if __name__ == "__main__":
    text = "[\n" + ",\n".join(map(json.dumps, entries())) + "\n]\n"
    if sys.argv[1:] != ["--check"]:
        FILE.write_text(text, encoding="utf-8")
    elif text != FILE.read_text(encoding="utf-8"):
        sys.exit(f"{FILE.name} is not what the recipes make")
