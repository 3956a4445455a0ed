"""What is said about a picture or a video: why it gave no puzzle, and what would make a better one."""

from .message import Remedy, Template


def name_grid(rows: int, columns: int) -> str:
    """Return a name such as "a 6x6 grid" or "an 8x8 grid"."""
    return f"{'an' if rows in (8, 11, 18) else 'a'} {rows}x{columns} grid"


def name_figure(grids: int) -> str:
    """Return a name such as "a figure of 5 overlapping grids"."""
    return f"a figure of {grids} overlapping grids"


# Advice. Some is only for a picture that can be taken again, which a screenshot or a PDF cannot.
STEP_BACK = Template("The grid is cut off by the edge of the picture: step back until all of it shows.")
USE_WHOLE_COPY = Template("The grid is cut off by the edge of the picture: use a copy that shows all of it.")
MOVE_CLOSER = Template(
    "The grid is too small in the picture: move closer, or use the original instead of a reduced copy."
)
USE_LARGER_COPY = Template(
    "The grid is too small in the picture: use a larger copy, or the original instead of a reduced one."
)
TOO_DARK = Template("The picture is too dark: add light, or move out of the shadow.")
BLURRED = Template("The picture is blurred: hold the camera still, a little further away, and let it focus.")
WASHED_OUT = Template("The picture is washed out: tilt the page away from the glare.")
TOO_FEW_PIXELS = Template("The picture is too small: use one at least 300 pixels each way.")
BLANK = Template("The picture is blank.")
AIM_AT_GRID = Template("Take the photo from above, with the whole grid filling most of it.")
USE_WHOLE_GRID = Template("Use a page or a picture that shows a whole grid.")
USE_ALL_CLUES = Template("Use a picture of a sudoku with all its clues.")
USE_BARE_GRID = Template("Use a picture of a sudoku with nothing on it.")
KNOWN_SIZES = Template("Only sudokus of {sizes} cells, and 9x9 ones that overlap, can be read.")
TYPE_WESTERN_DIGITS = Template("Only Western digits and the letters A to Z can be read: type the puzzle in with those.")
TYPE_IT_IN = Template("If they are clear in the picture, their style is new to sudokulens: type the puzzle in.")
OTHER_PUZZLE = Template("It is some other puzzle, or a part of one.")

# A refusal is a cause and some advice. The live view shows the cause alone.
REFUSAL = Template("{cause} {advice}")
NO_SUDOKU = Template("No sudoku was found.")
NO_WHOLE_SUDOKU = Template("No whole sudoku was found.")
OTHER_SIZE = Template("This looks like {grid}.")
FIGURE_UNCLEAR = Template("This looks like several overlapping grids, but their outline cannot be made out.")
ILLEGIBLE = Template("{grid:capital} was found, but its digits cannot be read.")
OTHER_SYMBOLS = Template(
    "{grid:capital} was found, but it holds digits of another script, or other symbols than a sudoku's."
)
MOSTLY_HIDDEN = Template("{grid:capital} was found, but much of it holds no sudoku's digits.")
NOT_OF_ITS_SIZE = Template("{grid:capital} was found, but its digits are not a sudoku's of that size.")
NO_DIGITS = Template("{grid:capital} was found, but no digits in it.")
TOO_FEW_DIGITS = Template("{grid:capital} was found, but only {count:#digit} in it, too few for a puzzle.")
DIGITS_UNREAD = Template("The {layout} grid was found, but its digits cannot be read.")
CAGES_UNREAD = Template("The {layout} grid was found, but its cages cannot be read.")

OVERLAY_AS_INPUT = Template(
    "This is an overlay that sudokulens wrote, and what it drew there would pass for your own work. "
    "Use the original photo or puzzle instead."
)
UNSEEN_LETTER = Template("One of this puzzle's letters is in no cell yet, so {letter} stands in for it.")
MIRRORED = Template(
    "The picture is mirrored, as a selfie camera leaves it, so cells are named as they are on the paper."
)
FIELD_LEFT_OUT = Template(
    "{text!a} is typed over {cell}, and was left out. To enter a digit, {remedy}.",
    Remedy("correct", plain="correct that cell", terminal="use {choice}--set", page="pick its cell"),
)

PAGE_LEFT_OUT = Template("Page {page} was left out. {reason}")
PUZZLE_LEFT_OUT = Template("A puzzle was left out. {reason}")
PUZZLE_ON_PAGE_LEFT_OUT = Template("A puzzle on page {page} was left out. {reason}")
_CHOOSE_GRID = Remedy("choose_grid", plain="by their number", terminal="with --grid")
VIDEO_HAS_NO_PAGES = Template(
    "There is no page {page}: a video has none. Choose among its puzzles {remedy}.", _CHOOSE_GRID
)
TEXT_HAS_NO_PAGES = Template(
    "There is no page {page}: a text has none. Choose among all its puzzles {remedy}.", _CHOOSE_GRID
)

_DO_WITHOUT_TESSERACT = Remedy("use_builtin_reader", plain="use the built-in reader", terminal="leave out --ocr")
NO_TESSERACT = Template("Tesseract is not installed. Install it ({command}), or {remedy}.", _DO_WITHOUT_TESSERACT)
TESSERACT_FAILED = Template("Tesseract failed ({error}). Reinstall it ({command}), or {remedy}.", _DO_WITHOUT_TESSERACT)
TESSERACT_TOO_SLOW = Template(
    "Tesseract took longer than the time limit of {seconds} seconds. Try again, or {remedy}.", _DO_WITHOUT_TESSERACT
)


# Books and videos
BOOK_GIVEN_UP = Template("After {count} slow pages in a row, the rest were not tried. Ask for them one by one.")
NO_SUCH_PAGE = Template("There is no page {page}: the input has {count}.")
FILE_NOT_READ = Template("The file cannot be read: {cause}. Copy it again.")
VIDEO_NOT_TAKEN = Template("This is a video, which only the command line reads. Choose a photo of the puzzle.")
SEARCH_TOO_SLOW = Template(
    "No puzzle was found within the limit of {seconds} seconds, before page {page}. Name its page."
)
STRING_IS_A_PATH = Template("A string is a path, and there is no such file. For a puzzle, pass Board.parse(text).")
NO_FRAME_READ = Template("No frame of the video shows a puzzle that can be read. {reason}")
FILMED_SOLUTION_LEFT_OUT = Template("The video also shows a printed solution, which was passed over.")
FRAMES_LEFT_OUT = Template("Some frames show a grid that was left out. {reason}")
