"""Sudoku itself: layouts, boards, the validator, the solver and hints. It imports no image library."""
