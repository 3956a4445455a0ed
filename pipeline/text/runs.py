"""What only the command line says: about a run as a whole, its folders, and the files that it writes."""

from .message import Template

ABOUT = Template("{label}: {message}")
FROM_PROGRAM = Template("sudokulens: {message}")
ONE_OF_SEVERAL = Template("This is puzzle {number} of {count}; for the others, use --grid N or --grid all.")
OVERLAY_WRITTEN = Template("Overlay: {path}")
STEPS_WRITTEN = Template("A picture of each step: {first} to {last}")
STEPS_ON_OFFER = Template("For a picture of each step, add -o steps.pdf or -o steps/")
BOOKLET_WRITTEN = Template("Wrote {puzzles:#puzzle} on {pages:#page} to {path}")
BOOKLET_LOSES_DOUBTS = Template(
    "When the PDF is read again, what was guessed will pass for certain. Settle the doubts, and print it again."
)
FILES_PASSED_OVER = Template(
    "Passed over {files}, since a video can take minutes and a .jsonl file is often an earlier run's results. "
    "To read such a file, name it."
)
NAMED_LIKE_OVERLAYS = Template(
    "Passed over {files}, which {files:is|are} named like an overlay. To read such a file, name it."
)
RESULTS_PASSED_OVER = Template(
    "Passed over {files}, which {files:holds|hold} earlier results for pictures in the folder. To read such a file, "
    "name it. To keep its corrections, give it to --since."
)
FILES_AND_MORE = Template("{count} more")
EARLIER_NOT_READ = Template("--since {name}: {reason}")
INPUT_TAKES_RESULTS = Template(
    "The results of this run go to this very file, and > empties a file before it can be read. Send them to another."
)
RESULTS_NOT_WRITTEN = Template("The results cannot be written: {cause}. Free some space, or send them elsewhere.")

# The tally at the end of a run
RESULTS = Template("{count:#result}: {parts}.")
RESULTS_AND_PAGES = Template("{results} Passed over: {pages}.")
INTERRUPTED = Template("Interrupted. {tally}")
COUNT_OK = Template("{count} fine")
COUNT_MISTAKES = Template("{count} with mistakes")
COUNT_USAGE = Template("{count} not suited to the options")
COUNT_UNSURE = Template("{count} unsure")
COUNT_NO_SINGLE_SOLUTION = Template("{count} without a single solution")
COUNT_NO_GRID = Template("{count} without a grid or with unknown rules")
COUNT_UNREADABLE = Template("{count} unreadable")
COUNT_CANNOT_FINISH = Template("{count} not written")
EMPTY_PAGE_COUNT = Template("{count:#page} without a puzzle")
SOLUTION_PAGE_COUNT = Template("{count:#page} of solutions")
PAGES_PASSED_OVER = Template("Passed over {pages}. To read one anyway, use --page N.")
EMPTY_PAGES = Template("{pages} (no puzzle)")
SOLUTION_PAGES = Template("{pages} (solutions)")

# Destinations
OUTPUT_FOR_SEVERAL = Template("With several inputs, -o must name a folder or a PDF.")
OUTPUT_OF_UNKNOWN_TYPE = Template(
    "-o is for the picture, and must name a folder, or a file that ends in {suffixes:or}. To save what is printed, "
    "put > before the file's name."
)
FILE_SPARED = Template(
    "sudokulens: {spared} is not marked as sudokulens's own unchanged output, so the picture goes to {path} instead. "
    "Add --force to replace it."
)

# Folders
EMPTY_FOLDER = Template("The folder holds no pictures, PDFs or puzzle files, other than overlays. Name another.")
FOLDERS_TOO_DEEP = Template("Folders are nested deeper than the limit of {limit}. Name this one directly.")
FOLDER_NOT_OPENED = Template("The folder cannot be opened: {cause}. Check its permissions.")

# Options that are meant for one puzzle among several
CHOOSE_PAGE = Template("--page {page}")
CHOOSE_GRID = Template("--grid {grid}")
SET_FOR_EVERY_PUZZLE = Template(
    "sudokulens: --set applies to every puzzle of this run. To correct one, name only its file, and choose among that "
    "file's puzzles with --page and --grid."
)
ADVICE_FOR_ONE_INPUT = Template(
    "sudokulens: --set and --rules apply to every input of a run. To follow the advice on a puzzle, name only its file."
)

# Workers
WORKER_DIED = Template(
    "The worker reading this file died, perhaps for lack of memory. Try the file alone, or a smaller copy."
)
OUT_OF_MEMORY = Template("There is not enough memory for this file. Use a smaller copy, or --jobs 1.")
UNEXPECTED_FAILURE = Template("sudokulens failed on this file ({error}). Please report it, with the file.")

# Usage
NO_SUCH_COMMAND = Template("There is no command or file named {word!r}. Did you mean {nearest!r}?")
UNKNOWN_WORD = Template("There is no command or file named {word!r}. The commands are {commands}.")
COMMAND_OR_FILE = Template("{word!r} names both a command and a file. Put the command first, or write ./{word}.")
OUTPUT_TO_STDOUT = Template("An overlay cannot go to standard output. Name a file or a folder after -o.")
OUTPUT_NOT_PDF = Template("-o must name a file that ends in .pdf.")
OUTPUT_AND_NO_OVERLAY = Template("-o names an overlay and --no-overlay forbids one. Leave out one of them.")
CELL_AS_INPUT = Template(
    "There is no file named {word!r}. Put it after --set or --cell, and join several with commas and no spaces."
)
STDIN_TWICE = Template("Standard input can be read only once. Give - only once.")

# The server
SERVING_AT = Template("sudokulens is at {url}")
HOW_TO_STOP = Template("Press Ctrl-C to stop.")
PORT_IN_USE = Template("Port {port} cannot be used: {cause}. Choose another with --port.")
NO_NETWORK = Template("This machine is on no network, so a phone cannot reach it. Connect it, and start again.")
SCAN_THE_CODE = Template("Scan this with a phone on the same network. Anyone with the address can use the page.")
