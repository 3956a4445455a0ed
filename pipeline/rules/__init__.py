"""Sudoku itself: the board, the validator, the solver and hints. Imports no image library."""
