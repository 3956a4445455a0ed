"""What the PDF of a walkthrough says around its steps, so that it can be read alone."""

from .message import Template

WALKTHROUGH_TITLE = Template("Sudoku walkthrough")
HINT_TITLE = Template("Sudoku hint")
START = Template("Where you start")
PAGE = Template("Page {number} of {count}")

CELL_NAMES = Template("Cells are named by row and column: r2c3 is in the second row and the third column.")
BOX_NAMES = Template("Boxes are numbered in reading order.")
FIGURE_NAMES = Template(
    "Rows and columns count over the whole figure, and boxes in reading order within their grid. "
    "A step that keeps to one grid shows only that."
)
REGION_NAMES = Template("Regions are numbered by their first cells, in reading order.")
TERMS = Template(
    "A unit is a row, a column or any other group that holds each digit once. "
    "A candidate is a digit that a cell may still hold. A picture shows only the candidates that its step needs."
)
ENTRIES = Template("Your own digits are blue.")
DIGITS_LEFT_OUT = Template("The digits are left for you to find. Write each one down, since the later hints need it.")
DEFINITION = Template("How this technique works: {definition:lower}")

# The key, for the marks that an overlay's legend does not name.
FOUND = Template("found on the way")
AREA = Template("where to look")
CROSSING = Template("what it bears on")
SIGHTLINE = Template("this digit bars those cells")
GROUP = Template("places taken as one")
FORCES = Template("makes that one true")
FORBIDS = Template("makes that one false")
PAIRS = Template("one end or the other is true")
CLASHES = Template("the ends are not both true")
