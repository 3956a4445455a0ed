"""Puzzles, pictures and runners that several test files share."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pytest
from click.testing import CliRunner

import sudokulens
from benchmarks.truth import truths_of
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import make_puzzle, photograph, print_page
from sudokulens import api
from sudokulens.cli.commands import cli
from sudokulens.outputs.pdf.booklet import Booklet
from sudokulens.outputs.pdf.document import Document

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("SUDOKULENS_DATA", ROOT.parent / "shared"))
NEWSPAPER, HALF_FINISHED = (ROOT / "sample_images" / f"{name}.jpg" for name in ("newspaper", "half-finished"))
NEWSPAPER_GIVENS = truths_of(NEWSPAPER)[0].givens
COMMAND = [sys.executable, "-m", "sudokulens"]

PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"
SOLUTION = "835416927296857431417293658569134782123678549748529163652781394981345276374962815"
IN_PROGRESS = "+8+3" + PUZZLE[2:80] + "+6"
"""r1c1 and r1c2 are right; r9c9 is wrong."""
UNSOLVABLE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
MISPRINT = "..5..47.23..1.........8.36....75.6...9.....7...7.62....46.3.........1...9.38..5.."
"""It lost r8c9=3, and has three solutions."""
CONFLICT = "5" + PUZZLE[1:]
BLANK = "." * 81

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals, terminals or file names")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, or a file name that only Linux allows")


def outside_data(relative):
    """Skip only where there is no data folder at all. A file that is missing from one would hide its test for good."""
    if not DATA.is_dir() and "SUDOKULENS_DATA" not in os.environ:
        pytest.skip(f"{relative} is other people's data; set SUDOKULENS_DATA to the folder that holds it")
    if not (DATA / relative).exists():
        pytest.fail(f"{relative} is missing from the outside data in {DATA}")
    return DATA / relative


def program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def rows_of(board, size=9):
    return [board[start : start + size] for start in range(0, size * size, size)]


def print_pdf(*boards, **style):
    """A PDF of clean copies, as `sudokulens print` sets them."""
    content = io.BytesIO()
    with closing(Document("Test")) as document:
        booklet = Booklet(document, api.PrintStyle(**style))
        for board in boards:
            booklet.add(sudokulens.solve(sudokulens.Board.parse(board) if isinstance(board, str) else board))
        booklet.finish()
        document.write(content)
    return content.getvalue()


def join_pdfs(*contents):
    """One PDF of the pages of several. None stands for a blank page."""
    joined, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    for each in contents:
        if each is None:
            joined.new_page(595, 842)
        else:
            joined.import_pages(pypdfium2.PdfDocument(each))
    joined.save(content)
    return content.getvalue()


def digits(board):
    return [int(mark) for mark in board.replace(".", "0")]


def with_cells(board, **cells):
    marks = list(board)
    for name, mark in cells.items():
        marks[9 * (int(name[1]) - 1) + int(name[3]) - 1] = str(mark)
    return "".join(marks)


@cache
def puzzle(seed, clues=30):
    return make_puzzle(Chance(f"test {seed}"), clues)


def shot(*boards, entries=BLANK, notes=(), seed=0, **view):
    chance = Chance(f"shot {seed}")
    return photograph(chance, print_page(chance, [Content.of(board, entries, notes) for board in boards]), **view)


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (record,) = self.records
        return record


def run_cli(*arguments, stdin=None):
    result = CliRunner().invoke(cli, [str(each) for each in arguments], input=stdin, catch_exceptions=False)
    return Run(result.exit_code, result.stdout, result.stderr)


def run_process(*arguments, env=None, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=120,
        env=os.environ | (env or {}),
        **options,
    )
    return Run(done.returncode, done.stdout, done.stderr)


@contextmanager
def start_job(command, folder):
    """Start a command as a shell would, in a process group of its own. FAMILY marks it and all that it starts."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | {"FAMILY": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A script that runs the tests in the background has Ctrl-C ignored, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def run_on_terminal(*arguments, env=None):
    """All that the command shows on a pseudo-terminal."""
    master, slave = os.openpty()
    environment = os.environ | {"TERM": "xterm"} | (env or {})
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=slave, stderr=slave, env=environment):
        os.close(slave)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(master, 4096):
                shown += chunk
    os.close(master)
    return shown.decode()
