"""What is said about a typed puzzle, a link or an app's file: what is wrong with it, and what was left out.

A fact called `where` or `what` names the part of the text that is meant, such as "Line 3" or "The link".
"""

from .message import Remedy, Template

# Exporting
LOSSES = Template("The {format} format cannot hold {lost}. To keep everything, use {keeping:or}.")
LOST_SIZE = Template("a {layout} puzzle")
LOST_PUZZLE = Template("this {layout} puzzle in a way that can be read back")
LOST_NEEDED_RULES = Template("the {rules} {rules:rule|rules}, without which this puzzle cannot be read back")
LOST_ENTRIES = Template("the entries")
LOST_DOUBTS = Template("the doubts, so what was guessed will pass for certain")
LOST_NOTES = Template("the pencil marks")
LOST_SOME_NOTES = Template("the pencil marks of {count:#cell}")
LOST_RULES = Template("the {rules} {rules:rule|rules}")
LOST_SYMBOLS = Template("the puzzle's own symbols")
LOST_BOX_SHAPE = Template("the way that the boxes lie")

# Any format
WITH_ADVICE = Template("{fault} {advice}")
REPORT_WITHOUT_WALLS = Template(
    "This report on a {rule} does not show its {part}. Use the photo, or {remedy}.",
    Remedy("use_record", plain="its JSON record", terminal="a record from --json"),
)
WALLED_GRID_DAMAGED = Template("The grid at line {line} is cut short, or its walls are damaged. Copy it again.")
SAVED_FAILURE = Template("{where} holds no puzzle: {source} could not be read when this was saved. {message}")
LINK_LEFT_OUT = Template(
    "A link beside this puzzle cannot be read offline. Any digits or rules behind it were left out."
)
NOT_A_PUZZLE = Template(
    "This is neither a picture (JPEG, HEIC, AVIF, PNG, WebP, TIFF, BMP, GIF or PDF) nor a typed puzzle (its cells "
    "on one line or in rows, such as nine rows of nine, or a link that holds the digits)."
)
LINK_TO_FILE = Template("This is a link to a file, and links are never opened. Name the file by its path instead.")
LINK_NOT_FETCHED = Template(
    "The link holds no puzzle that can be read, and links are never fetched. "
    "Download the picture or the PDF, or use a screenshot."
)
SEVERAL_PUZZLES = Template("The text holds several puzzles. Parse one at a time, or pass its bytes to read_all.")
EMPTY_TABLE = Template("The table has no row with a puzzle. Make it again.")
EXPORT_TOO_LARGE = Template("The file is over the limit of {limit} MiB. Export one folder at a time.")
LINE_TOO_LONG = Template("A line is over the limit of {limit} characters. Put one puzzle on each line.")
JSON_TOO_LARGE = Template("The JSON is over the limit of {limit} MiB. Put one record on each line.")

# Cells on one line
STRAY_CHARACTER = Template("{what} holds {stray!r}, which is neither a digit nor one of {blanks}.")
WRONG_CELL_COUNT = Template("{what} has {count:#cell}; a puzzle needs {needed}, with . or 0 for each empty one.")
IF_SMALL_TYPE_ROWS = Template("As a {size}x{size} it has no single solution. If it is one, type it as {size} rows.")
BOX_SHAPE_UNKNOWN = Template(
    "The text does not say which way the boxes lie, and each way gives another solution. "
    "To say so, type the puzzle as rows, with a | between the boxes."
)
TURNED_INTO_NUMBER = Template("{where} was turned into a number by a spreadsheet. Format the column as text.")
SECOND_GRID_LEFT_OUT = Template("{where} holds another grid too, which was left out. Put each on a line of its own.")

# Rows
PUT_ZEROS = Template("Put a 0 in each empty cell, so that blank rows can be told from padding.")
WRONG_ROW_COUNT = Template("The grid at line {line} has {count:#row}; it needs {needed}.")
LINE_TAKEN_FOR_TITLE = Template("A line inside it was taken for a title, since it holds more than digits.")
STRAY_IN_ROW = Template("{where} holds {stray!r}. Cells are 1 to 9, with . or 0 for an empty one.")
WRONG_ROW_LENGTH = Template("{where} has {count:#cell}; it needs {needed}, with . or 0 for each empty one.")
HEADING_OR_ROW = Template(
    "Line {line} looks like a heading, and only {count} rows follow it. "
    "Add the missing row, or if that line is the puzzle's first row, type the puzzle on one line."
)
TITLE_AND_BLANK_ROWS = Template("The grid at line {line} has a title in it, and blank rows.")
NUMBERS_OR_COLUMN = Template(
    "The first column at line {line} may be the rows' numbers or the puzzle's own. "
    "Put a 0 in each empty cell of the puzzle."
)
NO_CANDIDATE_LEFT = Template(
    "Every candidate is struck out in {cells}, which pencil marks cannot show. "
    "One of the strikes or of the digits is wrong."
)
MARKS_DO_NOT_FIT = Template("The pencil marks in braces do not fit their grid. Copy it again.")
SENTENCE_DOES_NOT_FIT = Template("The sentence {line!a} does not fit the grid above it. Remove it.")
BARE_DIGITS_LEFT_OUT = Template(
    "The digits without brackets were left out, since in a report they are the solution's. "
    "If they are yours, put each in round brackets."
)
CORRECTED_ENTRIES_LOST = Template(
    "The report shows {cells} corrected, but not what you wrote there. Copy the lines under its grid too."
)
TWO_DIGITS_IN_CELL = Template("The list at line {line} gives {cell} two digits. Remove one of them.")
DIGITS_FROM_ZERO = Template(
    "The list of rows, columns and digits at line {line} has the digit 0. "
    "If its digits run from 0 to 8, add 1 to each. If 0 is an empty cell, leave those cells out."
)

# Large grids, overlapping grids and letters
IN_GRID = Template("The grid at line {line} cannot be read. {fault}")
STRAY_SYMBOL = Template("A cell holds {stray!a}, but the others are {first} to {last}. Use a dot for an empty cell.")
LETTER_COUNT = Template("The puzzle has {count} different letters, and needs {needed}. The rarest is {rarest}.")
SYMBOL_NOT_SHOWN = Template("No clue shows one of the puzzle's symbols, so it is called {symbol} here.")
WRONG_LARGE_ROW = Template("{where} has {count:#cell}; it needs {needed}, with a dot for each empty one.")
WRONG_LARGE_RUN = Template("{where} has {count:#cell}; a puzzle of about that size needs {needed}. Copy it again.")
SIZE_NOT_KNOWN = Template("The grid at line {line} is {size}x{size}. Above 9x9, only 12x12 and 16x16 can be read.")
CLUE_IN_HOLE = Template(
    "The rows at line {line} make no known figure of grids, or a digit stands in a gap between them. "
    "Put a 0 in each empty cell and a dot in each gap, so that the outline shows."
)

# Signs of a rule that is not known. Each completes "The puzzle has ...".
RULE_IN_TITLE = Template("the {words:word|words} {words} beside it, which may name a rule")
RULE_UNDER_KEYS = Template("several solutions, and something under {keys} that may be a rule")
RULE_BEHIND_LINK = Template("several solutions, and a link that may hold further rules but cannot be read offline")
RULES_NOT_IN_ROW = Template(
    "rules that its row does not hold, since the table calls it unique and its clues alone have no single solution"
)

# Lists and JSON
PROGRESS_LEFT_OUT = Template(
    "What stands under {keys} is in a spelling that is not known, and was left out. To keep it, use a screenshot."
)
BRACKETS_TOO_DEEP = Template("Brackets are nested deeper than the limit of {limit}. A puzzle is nine lists of nine.")
JSON_DAMAGED = Template("The JSON is damaged or incomplete ({error}). Save it again.")
LIST_ROW_LENGTH = Template("Row {row} has {count:#cell}; it needs {needed}.")
LIST_ROW_COUNT = Template("The list has {count:#row}; a puzzle needs {needed}.")
LIST_LEFT_OVER = Template("After the last whole puzzle, {count:#row} {count:is|are} left over. Copy the list again.")
FIRST_ROW_LENGTH = Template("Row 1 has {count:#cell}; it needs {needed}.")
STRAY_IN_LIST = Template("A row holds {stray!r}. Cells are 1 to 9, with 0 or null for an empty one.")

# The record
OTHER_SCHEMA = Template("The record's schema is not {schema}, the one this release knows. Upgrade sudokulens.")
RECORD_WITHOUT_GIVENS = Template("The record holds no puzzle: it has no `givens`. Read its source again.")
RECORD_LACKS_KEY = Template("The record is damaged: the key {key} is missing. Save it again.")
RECORD_DAMAGED = Template("The record is damaged: {fault}. Save it again.")
GIVENS_FIELD = Template("The `givens` field")
ENTRIES_FIELD = Template("The `entries` field")
RULE_WITHOUT_WALLS = Template("Its rules include {rule}, but it has no `regions` or `cages` for that")

# The table
TABLE_NOT_CSV = Template("{where} of the table is damaged ({error}). Save it again as CSV.")
TABLE_ROW_DAMAGED = Template("{where} of the table is damaged. {fault}. Mend it, or make the table again.")
SIZE_NOT_A_NUMBER = Template("Its size is {size!a}, which is not a number such as 9")
COLUMN_MISSPELLED = Template("Its `{column}` column holds {word!a}, which should be spelled like {example}")

# Saved games
FULL_GRID_SET_ASIDE = Template(
    "A full grid that follows its puzzle may be the solution, so it was passed over. "
    "To have it judged as your own, check the text that holds both."
)
FULL_GRID_LEFT_OUT = Template("The puzzle has several full grids, and only one was kept. Give one at a time.")
ENTRY_OVER_CLUE = Template(
    "What was entered in {cells} differs from the {cells:clue|clues} there, and was left out. Mend one or the other."
)
CANNOT_CHECK = Template("The game cannot be checked, since some of its digits were not read. {cause}")
SECTION_LEFT_OUT = Template("The section {title} is not known, and was left out.")
TOO_MANY_MOVES = Template("The game has more than {limit} moves. Save it again.")
STATE_OF_OTHER_SIZE = Template("The [State] grid is not the size of the [Puzzle] grid. Save the game again.")
STATE_OVER_CLUE = Template("The [State] grid writes over the clue in {cell}. Save the game again.")
MOVE_OVER_CLUE = Template("The move {move} writes over the clue in {cell}. Save the game again.")
NOT_A_MOVE = Template("{move!a} is not a move in this grid. Save the game again.")
STRUCK_CANDIDATES_LEFT_OUT = Template(
    "The HoDoKu line's struck candidates were left out: {damaged!a} is not a digit, a row and a column."
)

# Killers
CAGE_TOO_LARGE = Template("The cage at {cell} has {count:#cell}; it can have {limit}. Copy it again.")
CAGE_WITHOUT_SUM = Template("The cage at {cell} has no sum. Only cages with a sum can be read.")
KILLER_BOX_SHAPE = Template("The killer's boxes are {box}. In this format, only 3x3 can be read.")
KILLER_NUMBER_COUNT = Template("The killer has {count:#number}; it needs {needed}, on one line. Copy it again.")
KILLER_LENGTH = Template("The killer has {count:#character}; it needs {needed}. Copy it again.")
ARROW_OUT_OF_GRID = Template("The killer's arrow in {cell} points out of the grid. Copy it again.")
ARROWS_IN_LOOP = Template("The killer's arrows from {cell} go round in a loop. Copy it again.")

# f-puzzles and SudokuPad
SUDOKUPAD_FORMAT = Template(
    "The link is in SudokuPad's own format, which is not known. Use the f-puzzles link, or a screenshot."
)
ONLY_AN_ID = Template(
    "The link holds only the puzzle's id on a server, so it cannot be read offline. Use the long link, or a screenshot."
)
FPUZZLES_SIZE = Template("The puzzle's size is {size}. Only sizes from 4 to 16 can be read.")
GRID_NOT_SQUARE = Template("its grid is not {size} rows of {size}")
FPUZZLES_DAMAGED = Template("The f-puzzles data is damaged: {fault}. Export it again.")
LINK_TOO_LARGE = Template("The link unpacks to more than a puzzle could need: {error}. Export it again.")
FPUZZLES_LINK_DAMAGED = Template("The f-puzzles link is damaged or cut short. Copy the whole of it again.")
UNKNOWN_CODE = Template("a code names no phrase")
UNPACKS_TOO_LONG = Template("the text is over {limit} characters")
END_MISSING = Template("the end is missing")

# LibreSudoku
BACKUP_GAMES_DAMAGED = Template("The saved games in the LibreSudoku backup are damaged. Make it again.")
EMPTY_BACKUP = Template("The LibreSudoku backup holds no puzzle. Begin a game, and make it again.")
BACKUP_BOARD = Template("Board {number} of the LibreSudoku backup")
BACKUP_BOARD_DAMAGED = Template("{where} is damaged: {fault}. Make the backup again.")
TYPE_WITHOUT_SIZE = Template("its type names no size")
BACKUP_BOARD_TOO_LARGE = Template("{where} is {size}x{size}. Only sizes up to {limit} can be read.")
KILLER_WITHOUT_CAGES = Template("it is a killer without cages")
AS_SAVED = Template("{where}, as it was saved,")
OTHER_CLUES = Template("its saved game has other clues")
CELL_OUTSIDE_GRID = Template("it names a cell outside the grid")

# OpenSudoku
OPENSUDOKU_GAME = Template("Game {number} of the OpenSudoku file")
OPENSUDOKU_CUT_SHORT = Template("The OpenSudoku file is cut short, so games may be missing. Export it again.")
OPENSUDOKU_EMPTY = Template("The OpenSudoku file holds no game. Export a folder that has some.")
OPENSUDOKU_VERSION = Template("{where} is saved in version {version}, which is not known. Use a screenshot.")
OPENSUDOKU_DAMAGED = Template("{where} is damaged: it does not hold {needed} whole cells. Export it again.")

# puzz.link
PUZZLINK_OTHER_GAME = Template("The link is to a puzzle of the kind {game}, not to a sudoku. Solve it there.")
PUZZLINK_SIZE = Template("The link's puzzle is {columns}x{rows}. Only 4x4, 6x6, 9x9 and 16x16 can be read.")
PUZZLINK_CELL_COUNT = Template("The link has {count:#cell}; it needs {needed}. Copy the whole of it again.")

# Solo
ONLY_A_SEED = Template("The link holds only Solo's random seed. Use its link by game ID, or a screenshot.")
SOLO_SIZE = Template("The Solo puzzle is {size}x{size}. Only sizes from 4 to 16 can be read.")
SOLO_BOXES = Template("The Solo puzzle is {size}x{size}. With boxes, only the sizes {sizes} can be read.")
ID_TOO_LONG = Template("it is longer than any puzzle needs")
WALLS_AGAINST_RULES = Template("its walls or sums do not match its rules")
SOLO_DAMAGED = Template("The Solo game ID is damaged: {fault}. Copy it again.")
ID_CELL_COUNT = Template("it has {count:#cell}, and needs {needed}")
WALLS_DO_NOT_FIT = Template("its walls do not fit its grid")

# SudokuExchange and SudokuWiki
STRAY_IN_LINK = Template("The link holds {stray!r}, which SudokuExchange does not use. Copy it again.")
WIKI_OTHER_GAME = Template("The link is to SudokuWiki's {game} page, whose rules are not known. Solve it there.")
WIKI_KILLER_LENGTH = Template(
    "A SudokuWiki killer needs {colours} colours, a comma and {digits} digits. Copy it again."
)
WIKI_PACKING = Template(
    "The link is in SudokuWiki's {header} packing, which is not known for this kind of puzzle. "
    "Use its link from the start, or a screenshot."
)
WIKI_LENGTH = Template("The link has {count:#character} after {header}; it needs {needed} letters and digits.")
WIKI_SHAPE_NUMBER = Template(
    "The jigsaw link gives only the number of its shape, which cannot be looked up offline. "
    "Use a link that has jigmap=, or a screenshot."
)
WIKI_JIGMAP_DAMAGED = Template("The link's jigmap is damaged. {error} Copy it again.")
CAGE_WITH_SEVERAL_SUMS = Template("The cage at {cell} has {count} sums. Copy the link again.")
