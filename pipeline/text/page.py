"""What only the page says, as far as Python words it. Its buttons' labels and its notices are in page/static/."""

from enum import Enum

from .message import Template


class Guidance(Enum):
    """What whoever holds the camera is to do next. Each value is the words to show."""

    SEARCHING = "Point the camera at a sudoku"
    BACK = "Move back, to show the whole grid"
    CLOSER = "Move closer"
    STILL = "Hold still"
    DARK = "Add light"
    GLARE = "Tilt the page away from the glare"
    COVERED = "Uncover the grid"
    UNSURE = "Some clues are hard to read. Move closer, or take the picture"
    SURE = "Got it"


# While nothing is asked
READ_FROM_PICTURE = Template("Read {counts}.")
OPENED_FROM_TEXT = Template("Opened with {counts}.")
CAGE_COUNT = Template("{count:#cage}")
CLUE_COUNT = Template("{count:#clue}")
ENTRY_COUNT = Template("{count} of your digits")
INVITATION = Template("Pick a cell and a digit to play on. Nothing is given away until you ask.")
SEVERAL_SO_FAR = Template("So far the clues allow several solutions: one may be missing, or there may be extra rules.")
SEVERAL_BEFORE_ADVICE = Template("These clues alone allow several solutions: a clue may be missing.")
STILL_TYPING = Template("It is not known yet whether these clues have a solution.")
STILL_TO_MEND = Template("{count:#mistake} still to mend: {cells}.")
GRID_FULL = Template("The grid is full. Press Check to see how you did.")
CELLS_TO_GO = Template("{count:#cell} to go.")
MIXED_DIGITS = Template("Are some of these digits your own? Mark them as yours, and a wrong one can be found.")
WINNER_AMONG_SEVERAL = Template("Winner! The grid is full, and keeps every rule.")
OTHER_SOLUTIONS = Template("These clues allow other solutions too, so one may be missing, or there may be extra rules.")

# The question that settles a doubt
ASK_CONTENT = Template("What is in {cell}?")
ASK_KIND = Template("Is {cell} a clue, or your own entry?")
ASK_ENTRY = Template("What did you write in {cell}?")
ASK_HIDDEN = Template("{cell} is covered or cut off. What is there?")
ASK_INK = Template("{cell} has a mark that could not be read. What is there?")
ASK_SUM = Template("Which sum is printed in {cell}?")
ASK_WALLS = Template("Are the walls of {cell} as drawn here?")

# Copying
COPY_LOSES = Template("This cannot hold {lost}. To keep everything, use the {keeping:or}.")

# Only the site
BROWSER_FOUND_DAMAGE = Template("The {format} file is damaged, incomplete or too large. Copy or save it again.")
BROWSER_LACKS_FORMAT = Template("This browser cannot open this {format} file. Save it as JPEG, or take a screenshot.")
DEVICE_OUT_OF_MEMORY = Template("This device has too little memory for the file. Choose a smaller copy.")

# The live view
NOTHING_READ_YET = Template("No sudoku has been read yet. Point the camera at one.")
UNKNOWN_FRAME = Template("The frame is not one that this release knows. Reload the page.")
FRAME_SIZE = Template("A frame must have {least} to {most} pixels each way.")

# Opening a list
LIST_CUT_SHORT = Template("Only the first {count} puzzles are listed. To open a later one, paste it by itself.")
SOME_NOT_READ = Template("{failed} of {count} could not be read. {first}")

# Requests that are refused
UNKNOWN_REQUEST = Template("The request is not one that this release knows. Reload the page.")
DIGIT_OUTSIDE = Template("The digits of a {layout} puzzle are 1 to {size}.")
UNKNOWN_QUESTION = Template("The page can ask only for {known}.")
UPLOAD_TOO_LARGE = Template("The file is over {limit} MiB. Send a smaller copy.")
QUESTION_TOO_LARGE = Template("The question is over {limit} MiB. Open the puzzle afresh.")
QUESTION_NOT_JSON = Template("The question is not JSON. Reload the page.")
NOT_A_NUMBER = Template("{name} must be a number from 1, not {text!r}.")
UPLOAD_STALLED = Template("The upload stalled. Check the connection, and send it again.")
BUSY_WITH_UPLOADS = Template("The server is busy with other uploads. Try again in a moment.")
BUSY_WITH_PHOTOS = Template("The server is busy with other photos. Try again in a moment.")
FOREIGN_HOST = Template("This server answers only at the address that it printed.")
FOREIGN_ORIGIN = Template("Requests from other sites are refused.")
BAD_TOKEN = Template("The token is missing or out of date. Scan the QR code in the terminal again.")
