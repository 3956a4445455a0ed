"""What is said about rules that sudokulens does not know, or that a puzzle does not show."""

from .message import Remedy, Template

KNOWN_RULES = Template("sudokulens knows classic, diagonal, windoku, jigsaw and killer sudokus.")
SEEN_IN_PICTURE = Template("This {layout} puzzle has {seen}.")
SEEN_IN_TEXT = Template("The puzzle has {seen}.")
PICTURE_REFUSED = Template(
    "{cause} {known} If it is one of those after all, {remedy}.",
    Remedy("name_rules", plain="name its rules", terminal="name it with --rules, such as {choice}--rules classic"),
)
TEXT_REFUSED = Template(
    "{cause} {known} To go on with the known rules alone, {remedy}.",
    Remedy(
        "name_rules", plain="name its rules as {rules}", terminal="use {choice}--rules {rules}", page="name its rules"
    ),
)
NO_THICK_LINES = Template(
    "No thick lines can be seen in this {layout} grid, and its clues do not fit the usual boxes. If it is a jigsaw, "
    "use a picture that shows its regions, or type it in. If it has boxes after all, {remedy}.",
    Remedy("name_rules", plain="name its rules", terminal="use {choice}--rules classic"),
)
LARGE_KILLER = Template(
    "This {layout} puzzle seems to have cages with sums. Only a single grid of numbers, up to 9x9, can be a killer. "
    "If it is no killer, {remedy}.",
    Remedy(
        "name_rules", plain="name its rules", terminal="name its rules with --rules, such as {choice}--rules classic"
    ),
)
# page/game/advice.py knows this by its first words in stored records.
UNIQUE_WITH_RULES = Template(
    "With the {added} {added:rule|rules}, it has exactly one solution. If that is how it was set, {remedy}.",
    Remedy(
        "name_rules", plain="name its rules as {rules}", terminal="use {choice}--rules {rules}", page="name its rules"
    ),
)
LEFT_OUT = Template("The puzzle has {seen}. That was left out.")
DECORATION_LEFT_OUT = Template("The puzzle has {seen}. That was left out, since there is one solution without it.")

# Each of the rest completes "The puzzle has ...".
NAMED_RULES = Template("the {count:rule|rules} {names}")
UNKNOWN_SPELLING = Template("{keys} in a spelling that is not known")
SOMETHING_UNDER = Template("something under {keys}")
FORUM_FLAGS = Template("the rule in 3x3:{flags}:k:")
DRAWINGS = Template("marks drawn on its grid ({keys})")
ONE_DIAGONAL = Template("one diagonal without the other")
EXTRA_REGIONS = Template("extra regions that are not a windoku's four")
CAGE_WITHOUT_SUM = Template("a cage without a sum")
CELLS_OUTSIDE_REGIONS = Template("cells outside every region")
SHADED_CELLS = Template("shaded cells, which usually stand for a rule")
RULES_IN_WORDS = Template("rules in words ({words!a})")
OTHER_TYPE = Template("the type {name}")
QUESTION_MARKS = Template("question marks among its clues")
SETTERS_NOTE = Template("a note that its setter has changed the rules")
COLOUR_SUDOKU = Template("the rule of a Colour Sudoku")
FOREIGN_MARKS = Template("marks such as lines, dots or arrows, which stand for rules of their own")
OPERATORS = Template("arithmetical signs in its cages, as a KenKen has")
SLANTING_LINES = Template("slanting lines other than the two diagonals, which stand for a rule of their own")
BARS = Template("bars between its cells, which stand for a rule of their own")
OUTSIDE_CLUES = Template("numbers or other clues outside its grid, which stand for a rule of their own")
FAINT_SLANTING_LINES = Template("slanting lines or arrows that seem to stand for a rule of their own")
FAINT_BARS = Template("bars or other marks between its cells that seem to stand for a rule of their own")
FAINT_SHADING = Template("shaded cells or shapes that seem to stand for a rule of their own")
