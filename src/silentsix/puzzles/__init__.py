"""Picture puzzles: two open hands, and a sure way for the child, seat 0, to go out first."""

from silentsix.puzzles.collection import LEVELS, Puzzle, make, path
from silentsix.puzzles.ideas import IDEAS
from silentsix.puzzles.solver import best_move, winning_moves

__all__ = ["IDEAS", "LEVELS", "Puzzle", "best_move", "make", "path", "winning_moves"]
