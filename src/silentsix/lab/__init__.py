"""Answers about the game from many rounds: `simulate`, `arena` and what they stand on."""
