"""One round as an OpenSpiel game. Importing this registers `python_silentsix`."""

from silentsix.envs.openspiel.game import GAME_NAME, SilentSixGame, SilentSixState

__all__ = ["GAME_NAME", "SilentSixGame", "SilentSixState"]
