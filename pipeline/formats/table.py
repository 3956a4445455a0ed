"""The `table` format: CSV with one puzzle a row, for sorting a book in a spreadsheet."""

import csv
import io
import re
from dataclasses import replace

from ..answers.answer import Answer, Place
from ..answers.answering import answer_question
from ..answers.question import Question
from ..outputs.terminal import escape_controls
from ..puzzle.layout import Layout
from ..reading.decoding.typed import decode_typed
from .typed import TypedPuzzle

TABLE_HEADER = "source,page,grid,givens,puzzle,difficulty,rating,duplicate_of"
# A spreadsheet that is set to semicolons begins a new cell after each, whatever the quotes around it.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*+[-=+@\uff1d\uff0b\uff0d\uff20])""")


class Table:
    """Writes the rows of one table, and remembers their puzzles so that it can name the first of two that are equal."""

    def __init__(self) -> None:
        self._first_places: dict[tuple[str, Layout], tuple[str | None, int, int]] = {}

    def write_row(self, answer: Answer) -> str:
        """Return the row for an answer that `rate_givens` gave."""
        # A copy of the layout comes without its cached tables, which are 100 kB for each puzzle.
        key = str(answer.givens), replace(answer.layout)
        duplicate_of = ""
        if first := self._first_places.get(key):
            source, page, grid = first
            duplicate_of = f"{source}, page {page}, puzzle {grid}" if source else f"page {page}, puzzle {grid}"
        else:
            self._first_places[key] = answer.source, answer.page, answer.grid
        fields = [_to_plain_text(answer.source or ""), answer.page, answer.grid, answer.givens, answer.puzzle]
        fields += [answer.difficulty, answer.rating, _to_plain_text(duplicate_of)]
        row = io.StringIO()
        csv.writer(row, lineterminator="").writerow(fields)
        return row.getvalue()


def rate_givens(answer: Answer) -> Answer:
    """Return the answer that `solve --rate` gives for the same clues."""
    reading = decode_typed(TypedPuzzle(answer.givens), (), None)
    return answer_question(reading, Question("solve", rate=True), Place(answer.source, answer.page, answer.grid))


def _to_plain_text(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet would take the rest for a formula."""
    return _FORMULA_START.sub("'", escape_controls(text))
