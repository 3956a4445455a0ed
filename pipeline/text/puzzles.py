"""What is said about a puzzle that does not suit a request, or a board that cannot be one."""

from .message import Remedy, Template

# Boards
NOT_A_BOARD = Template("A board is {count} whole numbers from 1 to {size}, with 0 for an empty cell.")
WRONG_ROW_COUNT = Template("A board has {needed} rows, not {count}.")
WRONG_ROW_LENGTH = Template("Row {row} has {count:#cell}; it needs {needed}.")
NOT_PENCIL_MARKS = Template("Pencil marks are digits from 1 to {size}, listed for every cell.")

# Cells and rules
NO_SUCH_CELL = Template("A {layout} puzzle has no {name}. Its cells are r1c1 to r{size}c{size}.")
NO_SUCH_CELL_IN_FIGURE = Template(
    "This puzzle has no {name}. Count its {height} rows and {width} columns over the whole figure, gaps included."
)
RULE_NOT_SHOWN = Template(
    "The {rule} rule was asked for, but no {part} were found. Leave it out, or use a copy that shows them clearly."
)
WINDOKU_OF_OTHER_SIZE = Template("The windoku rule was asked for, but this puzzle is {layout}. Leave it out.")
NEEDS_JIGSAW = Template("A {layout} puzzle has no boxes, so its rules must include jigsaw.")
UNEVEN_REGIONS = Template("A {size}x{size} jigsaw needs {size} regions of {size} cells each.")
NOT_A_CELL = Template("{text!r} is not a cell. Name its row and its column, from r1c1 at the top left.")
NOT_RULES = Template("The rules are classic, or any of {known}; not {names!r}.")
SEARCH_OUT_OF_BUDGET = Template(
    "The search ran out of its budget, so it is not known whether this puzzle has one solution. "
    "Check that it was copied right, or fill in some digits that you are sure of as givens."
)
TOO_SPARSE_TO_SEARCH = Template(
    "This puzzle has very few clues for its size, and a short search could not tell how many solutions it has. "
    "Check that none of its clues are missing, and that its rules are right."
)
TOO_FEW_SYMBOLS = Template(
    "This puzzle has very few clues for its size, and no single solution: two symbols that appear nowhere could change "
    "places. Check that none of its clues are missing."
)
NO_PUZZLE_NUMBER = Template("There is no puzzle {wanted}: {count} {count:was|were} found. Ask for a lower number.")
NOT_A_GRID_CHOICE = Template("{text!r} is neither a puzzle's number, from 1, nor 'all'.")
EARLIER_RULES_DROPPED = Template(
    "The earlier reading had doubts or no single solution, so its rules were not kept. To keep them, {remedy}.",
    Remedy(
        "name_rules", plain="name the rules as {rules}", terminal="use {choice}--rules {rules}", page="name the rules"
    ),
)
EARLIER_WALLS_DROPPED = Template(
    "The earlier reading had doubts or no single solution, so its sums or walls at {where} were not kept."
)
OTHER_PUZZLE = Template(
    "This is not the puzzle of the earlier reading, or too little of it can be seen. {remedy}",
    Remedy("start_afresh", plain="Read it on its own.", terminal="Name another file after --since, or leave that out."),
)

# Corrections
NOT_A_CORRECTION = Template("{text!r} is not a correction. Write {examples:or}")
NO_SHARED_SIDE = Template("{cell} and {neighbour} share no side, so no wall can lie between them.")
NO_SUCH_DIGIT = Template("A {layout} puzzle has no {digit}. Its digits are 1 to {size}.")
NO_SUCH_SYMBOL = Template("This puzzle has no {symbol}. Its symbols are {symbols}.")
IN_NO_CAGE = Template("{cell} is in no cage, so it has no sum to correct.")
WALL_NEEDS_PHOTO = Template("A wall can be moved only on a photo. Correct it there, or change the text itself.")
SUM_WITHOUT_CAGES = Template("A cage's sum was corrected, but this puzzle was read with no cages. Leave it out.")
WALL_WITHOUT_GROUPS = Template(
    "The wall between {cells} was corrected, but this puzzle was read with no {groups:or}. Leave it out."
)
CAGES = Template("cages")
REGIONS = Template("jigsaw regions")
