"""The captions under a printed puzzle."""

from .message import Template

DIAGONAL_RULE = Template("Both diagonals hold each digit once.")
JIGSAW_RULE = Template("Each outlined region holds each digit once.")
KILLER_RULE = Template("A cage adds up to its sum, and repeats no digit.")
WINDOKU_RULE = Template("Each shaded window holds each digit once.")
FIGURE_RULE = Template("Each of the {count} overlapping {size}x{size} grids is a sudoku of its own.")
SYMBOLS = Template("Fill in {symbols}.")
COMPARE = Template("Compare {named} with the original (r is the row, c the column).")
SEVERAL_SOLUTIONS = Template("As it was read, this puzzle has several solutions.")
NO_SOLUTION = Template("As it was read, this puzzle has no solution.")
