"""A game that is set up for a purpose, and played at the ordinary table, by the ordinary rules."""

from typing import Any, Literal

from msgspec import Struct

from silentsix.rules import GameState, Move, parse_move


class Scenario(Struct, frozen=True, omit_defaults=True):
    """Stored whole with its table, so a later release's scenarios cannot spoil a game under way."""

    id: str
    opponent: str
    goal: Literal["follow", "go_out", "finish"]
    """To follow the script, to go out first against the best defence, or just to play."""
    rules: dict[str, Any] = {}
    """With a deck, all that differ from the printed game. Otherwise, those that it insists on."""
    deck: str = ""
    """With none, the cards are shuffled."""
    lead_in: tuple[str, ...] = ()
    """The moves from the deal to the position."""
    script: tuple[tuple[str, str], ...] = ()
    """Each move, and the note that is shown while the table waits for it."""
    idea: str = ""

    def next_move(self, game: GameState) -> Move:
        return parse_move(self.script[len(game.round.moves)][0])

    def note(self, game: GameState) -> str:
        return "done" if game.is_over else self.script[len(game.round.moves)][1]
