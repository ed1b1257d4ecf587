"""Answers about the game from many rounds: `simulate`, `arena`, `tournament` and their parts."""

from silentsix.rules import Rules, SetupError, SilentSixError


class LabError(SilentSixError):
    """An experiment that cannot go on, through no fault of what was asked for."""


class BotError(SetupError):
    """A bot raised, ended, took too long, or made a move that it may not."""

    def __init__(self, who: str, fault: str, record: str) -> None:
        super().__init__(who, fault, record)
        self.fault = fault
        self.record = record
        """The game up to the bot's turn."""

    def __str__(self) -> str:
        return f"{self.args[0]} {self.fault}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def games_in_words(number: int, rules: Rules) -> str:
    if rules.target:
        return f"{counted(number, 'match', 'matches')} to {rules.target}"
    return counted(number, "round")
