"""The one PDF that takes all the answers of a run."""

from pathlib import Path

import pypdfium2
import pytest

from tests.sources.test_books import print_book
from tests.support import IN_PROGRESS, NEWSPAPER, PUZZLE


def test_typed_puzzles_and_photos_go_into_one_pdf(cli):
    assert cli("check", IN_PROGRESS, NEWSPAPER, "gone.jpg", "-o", "new/all.PDF", "--jobs", "1").status == 6
    assert len(pypdfium2.PdfDocument("new/all.PDF")) == 2


@pytest.mark.parametrize("command", ["solve", "print"])
@pytest.mark.parametrize("source", ["in/a.pdf", "in"])
def test_a_pdf_is_never_written_over_its_input_even_by_force(cli, command, source):
    Path("in").mkdir()
    book = print_book()
    Path("in/a.pdf").write_bytes(book)
    run = cli(command, source, "-o", "in/a.pdf", "--force", "--page", "1", "--jobs", "1")
    assert run.status == 7 and "is an input" in run.err and Path("in/a.pdf").read_bytes() == book


def test_a_pdf_that_cannot_be_written_is_said_before_the_work(cli):
    Path("file").touch()
    run = cli("solve", PUZZLE, "-o", "file/out.pdf")
    assert (run.status, run.out) == (7, "") and "cannot be written" in run.err
