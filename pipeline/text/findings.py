"""What an answer says: verdicts, clashes, hints and progress. All of it is ASCII, so that any console shows it."""

from .message import Template

# Solving
SOLVED = Template("Solved.")
SOLVED_WITH_DOUBTS = Template("Solved, but some cells are doubtful.")
ALREADY_SOLVED = Template("Winner! The grid is already full and correct.")
SOLUTION_SHOWN = Template("The solution is shown.")
SOLUTION_SHOWN_WITH_DOUBTS = Template("The solution is shown, but some cells are doubtful.")
ONE_SOLUTION_SHOWN = Template("One of the solutions is shown.")
# formats/report.py reads the next two, and RULES_USED, as release 0.2.0 printed them.
SHOULD_BE = Template("{cell} should be {right}, not {written}.")
SHOULD_PERHAPS_BE = Template("{cell} should be {right}. You may have written {written} there, but that is not certain.")

# A puzzle without a single solution
SEVERAL_SOLUTIONS = Template(
    "These clues alone allow several solutions: the puzzle may have extra rules, or a clue may be missing."
)
SOLUTIONS_DIFFER = Template("Two of the solutions differ in {cells}.")
NO_SOLUTION = Template("Not solvable: no digit is repeated, but there is no way to fill the grid.")
WRONG_TOTAL = Template("The cages' sums total {total}, but a full grid makes {wanted}. One of them is wrong.")
IMPOSSIBLE_SUM = Template("{cage:capital} cannot be made with {count:#cell}.")
DIGIT_REPEATED = Template("Not solvable: a digit is repeated.")
RULE_BROKEN = Template("Not solvable: the digits break a rule.")
PUZZLE_AT_FAULT = Template("The fault is in the puzzle as read, so your entries cannot be judged.")
NO_SOLUTION_TO_JUDGE_BY = Template("Without a single solution, your entries cannot be judged.")

# Clashes
REPEAT = Template("{group:capital} has more than one {digit}: {cells}.")
WRONG_SUM = Template("{group:capital} adds up to {total}: {cells}.")
SUM_PASSED = Template("{group:capital} already has {total}: {cells}.")
CLASHES = Template("{clashes}")
MORE_CLASHES = Template("There {count:is|are} {count} more {count:clash|clashes}.")

# Checking
WINNER = Template("Winner! Every cell is right.")
ON_TRACK = Template("On track: no mistakes so far.")
ON_TRACK_IN_SEVERAL_WAYS = Template("On track: the grid can still be finished, in more than one way.")
UNSURE = Template("Unsure: no clear mistake, but the doubtful cells could not be judged.")
UNSURE_OF_CLUES = Template(
    "Unsure: the clues as read have no single solution, so your entries wait until the doubtful cells are confirmed."
)
TRY_AGAIN = Template("Please try again: the grid is full, but wrong. {finding}")
MISTAKES = Template("{count:#mistake}: {cells}.")
MISTAKE_COUNT = Template("{count:#mistake}.")
CONFLICTS = Template("{count:#cell} in conflict: {cells}.")
CONFLICT_COUNT = Template("{count:#cell} in conflict.")
SOMETHING_WRONG = Template("Something is wrong: no clash can be pointed at, but the grid can no longer be finished.")
MAYBE_MORE = Template("There may be more, since not every clue could be read.")

# A book's printed solution, which is read only if its page is asked for or the book has no puzzle
PRINTED_SOLUTION = Template("This looks like a printed solution, not your own work.")
PRINTED_SOLUTION_IS_RIGHT = Template("The grid is full and correct, but it looks like a printed solution.")
DIGITS_WITHHELD = Template("Its digits are left out here. To see them, use read or solve.")

# Checking single cells
MISTAKES_AMONG = Template("{count:#mistake} among {cells}.")
CELL_IS_WRONG = Template("{cell} is wrong.")
CELL_IS_RIGHT = Template("{cell} is right.")
CELL_IS_GIVEN = Template("{cell} is a given.")
CELL_IS_EMPTY = Template("{cell} is empty.")
CELL_IS_DOUBTFUL = Template("{cell} cannot be judged from this picture.")
CELLS_NEED_ENTRIES = Template(
    "The whole grid was judged instead of {cells}, since nothing tells your digits from the clues. "
    "Type a + before each of yours."
)

# Checking pencil marks. `where` is IN_CELLS, or nothing.
IN_CELLS = Template(" in {cells}")
NO_NOTES = Template("No pencil marks were found{where}.")
NOTES_AWAIT_DOUBTS = Template("Your pencil marks{where} cannot be judged until the doubtful cells are confirmed.")
NOTES_AWAIT_SOLUTION = Template("Your pencil marks{where} cannot be judged until the puzzle has one solution.")
NOTES_TOO_FAINT = Template("Some of your pencil marks{where} are too faint to be judged. Try a closer photo.")
NOTES_ARE_PLACES = Template(
    "Your pencil marks{where} seem to show only where in its box a digit can go, so a missing mark proves nothing."
)
NOTES_RIGHT = Template("Your pencil marks{where} all include the right digit.")
NOTES_WRONG = Template("Your pencil marks leave out the right digit in {cells}.")
NOTES_WRONG_COUNT = Template("Your pencil marks leave out the right digit in {count:#cell}.")
NOTE_SHOULD_BE = Template("{cell} should be {right}, but is marked {marks:or}.")

# Hints. The steps themselves are worded in hints/.
HINT = Template("Hint")
NUMBERED_HINT = Template("Hint {number}")
PART_OF_HINT = Template("{label}, step {step} of {count}")
HINT_AT_AREA = Template("{label}: look at {area}.")
HINT_IN_STEPS = Template("{label}: the next digit takes {count:#step}.")
HINT_AT_CELL = Template("{label}: {cell} can be worked out.")
HINT_AT_DIGIT = Template("{label}: {cell} is {digit}.")
FROM_NOTES = Template("This builds on what your pencil marks have already ruled out.")
STEP = Template("{technique:capital}: {text:run}")
NUMBERED_STEP = Template("{number}. {step}")
INDENTED = Template("  {line}")
MEND_FIRST = Template("Mend {count:this|these} first. {mistakes}")
HINT_NEEDS_SOLUTION = Template("A hint needs a puzzle with one solution.")
NOTHING_TO_HINT = Template("The grid is full: there is nothing left to hint.")
NO_SUCH_STEP = Template("This hint has only {count:#step}, so there is no step {number}.")

# What has changed since an earlier reading. `where` is a list of cells, or MANY_CELLS.
SINCE = Template("Since last time: {changes:;}.")
MANY_CELLS = Template("{count} cells")
LISTED_CELLS = Template("{cells}")
NOTHING_CHANGED = Template("no entry has changed")
FILLED = Template("you have filled {where}")
REWRITTEN = Template("you have rewritten {where}")
ERASED = Template("you have erased {where}")
NEWLY_CORRECTED = Template("you have corrected {where}")
UNCORRECTED = Template("your {count:correction|corrections} of {where} no longer {count:holds|hold}")
MAY_HAVE_CHANGED = Template("{where} may have changed")
MENDED = Template("the {count:mistake|mistakes} in {where} {count:is|are} mended")
CORRECTIONS_HOLD = Template("your {count:correction|corrections} of {where} still {count:holds|hold}")

# The puzzle and the player's progress
CELLS_FILLED = Template("{filled} of {count} cells are filled, {left} to go.")
PROGRESS = Template("You have filled {filled} of {count} cells ({percent}%), {left} to go.")
RATING = Template("Difficulty: {difficulty} (rating {rating:.2f}; hardest technique: {hardest}).")
RULES_USED = Template("Rules used: {rules}.")
RULES_OF_FIGURE = Template("{rules} Rows and columns are counted over the whole figure, gaps included.")
SYMBOLS = Template("in the symbols {symbols}")
BOX_SHAPE = Template("with boxes of {rows} rows and {columns} columns")

# An answer in a few words, for a picture's legend
HEADLINE_MISTAKES = Template("{count:#mistake}")
HEADLINE_MISTAKES_AMONG = Template("{count:#mistake} in {cells}")
HEADLINE_CELLS_RIGHT = Template("No mistake in {cells}")
HEADLINE_CELLS_EMPTY = Template("No entry in {cells}")
HEADLINE_WINNER = Template("Winner!")
HEADLINE_PRINTED_SOLUTION = Template("A printed solution")
HEADLINE_ON_TRACK = Template("No mistakes so far")
HEADLINE_UNSURE = Template("Unsure")
HEADLINE_NO_SOLUTION = Template("Not solvable")
HEADLINE_SEVERAL = Template("Several solutions")
HEADLINE_ONE_OF_SEVERAL = Template("One of several solutions")
HEADLINE_TECHNIQUE = Template("{label}: {technique}")
HEADLINE_AREA = Template("{label}: look at {area}")
HEADLINE_FULL = Template("The grid is full")
HEADLINE_SOLVED = Template("Solved")
HEADLINE_READ = Template("As read")
