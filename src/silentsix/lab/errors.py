"""What can stop an experiment, each with one line that names the cause."""


class LabError(Exception):
    """An experiment that cannot start or go on."""


class UnknownBotError(LabError):
    """A name that leads to no bot."""


class BotError(LabError):
    """A bot raised, or made a move that it may not."""

    def __init__(self, message: str, record: str) -> None:
        super().__init__(message, record)
        self.record = record
        """The game up to the bot's turn."""

    def __str__(self) -> str:
        return str(self.args[0])
