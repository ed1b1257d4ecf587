"""What a move causes: `Game.push` returns these, and `View.history` holds them."""

from silentsix.rules.events import (
    Dealt,
    Drew,
    Event,
    GameEnded,
    Passed,
    PenaltyWaived,
    Played,
    RaceLost,
    RaceStarted,
    Reshuffled,
    RoundEnded,
    SilenceBegan,
    SilenceEnded,
    Skipped,
    Talked,
)

__all__ = [
    "Dealt",
    "Drew",
    "Event",
    "GameEnded",
    "Passed",
    "PenaltyWaived",
    "Played",
    "RaceLost",
    "RaceStarted",
    "Reshuffled",
    "RoundEnded",
    "SilenceBegan",
    "SilenceEnded",
    "Skipped",
    "Talked",
]
