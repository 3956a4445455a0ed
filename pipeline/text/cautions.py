"""What a person should look at before trusting an answer: doubts and repairs."""

from .message import Remedy, Template

# What a cell was taken to hold. These words hold on paper and in an app alike.
EMPTY = Template("empty")
PENCIL_MARKS = Template("pencil marks")
GIVEN = Template("a given {digit}")
ENTRY = Template("your own {digit}")
TAKEN_AS = Template("{cell} (taken as {content})")
NOT_READ = Template("{cell} (not read)")

DOUBTFUL = Template("Doubtful: {doubts:;}.")

# A few doubts of one kind. `readings` has a TAKEN_AS for each.
HARD_TO_READ = Template("{readings} {readings:is|are} hard to read")
CLUE_OR_ENTRY = Template("{readings} could {readings:be|each be} a clue or your own entry")
HIDDEN = Template("{readings} {readings:is|are} covered or cut off")
STRAY_INK = Template(
    "{readings} {readings:holds ink that its reading does|hold ink that their readings do} not explain"
)
SUMS = Template("the {readings:sum|sums} at {readings} {readings:is|are} hard to read")
WALLS = Template("the walls of {cells} are hard to see")
DEPENDING = Template("{cells} cannot be judged until the doubtful clues are confirmed")

# Many doubts of one kind, which are told by their cause
MANY_HARD_TO_READ = Template("{count} cells are hard to read")
MANY_CLUES_OR_ENTRIES = Template("the clues and your own digits look alike here, so {count} cells could be either")
MANY_HIDDEN = Template("part of the grid is covered or cut off, so {count} cells cannot be seen")
MUCH_STRAY_INK = Template("{count} cells hold ink that their readings do not explain")
MANY_SUMS = Template("the sums of {count} cages are hard to read")
MANY_WALLS = Template("the walls of {count} cells are hard to see")
MANY_DEPENDING = Template("{count} of your entries cannot be judged until the doubtful clues are confirmed")

WALL_TAKEN_AS_OPEN = Template("The side between {cells} was taken as open.")
WALL_TAKEN_AS_WALL = Template("The side between {cells} was taken as a wall.")

# The list of corrections ends its line, so that it is easy to copy, and formats/report.py can find it.
CONFIRM = Template(
    "{remedy}",
    Remedy(
        "correct",
        plain="Please compare {cells} with the picture.",
        terminal="Change whatever differs from the picture, and confirm with {choice}--set {corrections}",
    ),
)
RIVAL_STYLES = Template(
    "It is not clear which style of digit is yours. {remedy}",
    Remedy(
        "correct",
        plain="Mark just one of your own digits as an entry, and most of these doubts should go. If none is yours, "
        "mark one as a clue.",
        terminal="Name just one of your own digits, as in {choice}--set {example}, and most of these doubts should "
        "go. If none is yours, put :given in place of :entry.",
    ),
)

REPAIR = Template("{cell} looked like {seen}, and was taken as {taken}")
MANY_REPAIRS = Template("the rules overruled the reading of {cells}")
REPAIRED = Template(
    "Repaired: {repairs:;}{remedy}",
    Remedy("correct", plain=".", terminal="; to undo that, use {choice}--set {corrections}"),
)
MAY_BE_MISREAD = Template(
    "{remedy}",
    Remedy(
        "correct",
        plain="A cell may have been misread, so please compare the digits with the picture.",
        terminal="If a cell in the grid above differs from the picture, correct it like this: {choice}--set r3c5=7",
        page="If a cell is not as on the paper, correct it.",
    ),
)
SUM_MAY_BE_MISREAD = Template(
    "{remedy}",
    Remedy(
        "correct",
        plain="A digit or a sum may have been misread, so please compare them with the picture.",
        terminal="If a digit or a sum differs from the picture, correct it like this: "
        "{choice}--set r3c5=7 or r3c5=15:cage",
    ),
)
CORRECTION_MAY_BE_WRONG = Template("Look again at {cells}, which you corrected: the cause may lie there.")

# Causes that the reading itself suggests. page/game/advice.py knows them by their words in stored records.
ONE_STYLE = Template("Your own digits cannot be told from the clues in this picture, so the fault may be in any digit.")
UNSEEN_RULES = Template(
    "Any lines, dots, arrows or numbers in or round the grid may stand for rules that sudokulens does not know, "
    "and then neither the picture nor the puzzle is at fault."
)
