"""`sudokulens print`: clean copies that read back exactly."""

import ctypes
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import sudokulens
from sudokulens import Board
from sudokulens.outputs.overlays.ruling import CAGE_INSET
from tests.puzzle.test_layouts import LAYOUTS, make_board
from tests.support import HALF_FINISHED, IN_PROGRESS, MISPRINT, PUZZLE, SOLUTION, print_pdf, puzzle


def list_text(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def test_a_spoiled_photo_gives_its_clues_alone(cli):
    run = cli("print", HALF_FINISHED, "-o", "clean.pdf")
    assert run == (0, "Wrote 1 puzzle on 1 page to clean.pdf\n", "") and len(list(Path().iterdir())) == 1
    copy = sudokulens.read("clean.pdf")
    assert (copy.board, copy.doubtful) == (sudokulens.read(HALF_FINISHED).givens, ())


def test_progress_is_kept_as_the_players_own(cli):
    board = replace(Board.parse(IN_PROGRESS), notes=((),) * 3 + ((1, 4, 9), (5,)) + ((),) * 76)
    run = cli("print", "-", "-o", "game.pdf", "--progress", stdin=sudokulens.read(board).export("json"))
    assert sudokulens.read("game.pdf").board == board and "should be" not in run.out + run.err


@pytest.mark.parametrize("progress", [True, False])
def test_candidates_leave_the_marks_that_progress_keeps(progress):
    board = replace(Board.parse(IN_PROGRESS), notes=((),) * 3 + ((1, 4, 9), (5,)) + ((),) * 76)
    expected = sudokulens.read(board if progress else Board.parse(PUZZLE), candidates=True).notes
    if progress:
        expected |= {"r1c4": "149", "r1c5": "5"}
    assert sudokulens.read(print_pdf(board, progress=progress, candidates=True)).notes == expected


@pytest.mark.parametrize(("per_page", "paper"), [(4, "letter"), (6, "a4")])
def test_several_to_a_page_read_back_in_order(cli, per_page, paper):
    puzzles = [puzzle(seed)[0] for seed in range(per_page)]
    cli("print", "-", "-o", "many.pdf", "--per-page", per_page, "--paper", paper, stdin="\n".join(puzzles))
    assert [(result.page, str(result.board)) for result in sudokulens.read_all("many.pdf")] == [(1, p) for p in puzzles]


def test_solutions_stand_at_the_back_and_only_when_asked_for(cli):
    cli("print", PUZZLE, "-o", "with.pdf", "--solutions")
    cli("print", PUZZLE, "-o", "without.pdf")
    (front,), (same, back) = list_text("without.pdf"), list_text("with.pdf")
    assert front == same and "".join(front.splitlines()[1:]).replace(" ", "") == PUZZLE.replace(".", "")
    assert back.startswith("Solution 1") and SOLUTION in "".join(back.split())


def test_a_copy_says_on_its_face_what_was_in_doubt(cli):
    unsure = json.dumps({"schema": 1, "givens": PUZZLE, "doubtful": ["r1c3"]})
    assert cli("print", "-", "-o", "a.pdf", stdin=unsure).status == 3 and "Compare r1c3" in list_text("a.pdf")[0]
    assert cli("print", MISPRINT, "-o", "b.pdf", "--solutions").status == 4
    (text,) = list_text("b.pdf")
    assert "has several solutions" in text


@pytest.mark.parametrize(
    ("cell", "options", "is_printed"),
    [("r9c9", ["--progress"], True), ("r1c3", [], True), ("r9c9", [], False)],
    ids=["an entry", "a clue", "an entry that is left out"],
)
def test_a_guess_that_is_printed_comes_with_a_warning(cli, cell, options, is_printed):
    unsure = sudokulens.read(Board.parse(IN_PROGRESS)).to_dict() | {"doubtful": [cell]}
    run = cli("print", "-", "-o", "a.pdf", *options, stdin=json.dumps(unsure))
    assert (cell in run.err, "will pass for certain" in run.err) == (is_printed, is_printed)


def test_nothing_is_written_when_nothing_was_read(cli):
    Path("out.pdf").write_text("earlier")
    assert cli("print", "gone.jpg", "-o", "out.pdf", "--force").status == 6 and Path("out.pdf").read_text() == "earlier"


class Sheet:
    """One printed puzzle, taken apart by its text and its ink alone. Places are in cells."""

    def __init__(self, content, size):
        self.page, self.scale = pypdfium2.PdfDocument(content)[0], 2
        self.grey = np.asarray(self.page.render(scale=self.scale).to_pil().convert("L"))
        dark = self.grey < 128
        across, down = (np.flatnonzero(dark.sum(axis) > 0.9 * dark.sum(axis).max()) for axis in (0, 1))
        self.cell = (across[-1] - across[0]) / (size + 0.05)
        self.left, self.top = across[0] + 0.025 * self.cell, down[0] + 0.025 * self.cell

    def darkness(self, x, y, reach=0.04):
        x, y, reach = self.left + x * self.cell, self.top + y * self.cell, reach * self.cell
        return 1 - self.grey[round(y - reach) : round(y + reach), round(x - reach) : round(x + reach)].mean() / 255

    def read_digits(self, size):
        """Return the large digits and the small ones of each cell."""
        text, large, small = self.page.get_textpage(), [""] * size**2, [""] * size**2
        for index in range(text.count_chars()):
            left, bottom, right, top = (self.scale * edge for edge in text.get_charbox(index))
            x, y = (
                ((left + right) / 2 - self.left) / self.cell,
                (len(self.grey) - (top + bottom) / 2 - self.top) / self.cell,
            )
            mark = chr(pypdfium2.raw.FPDFText_GetUnicode(text, ctypes.c_int(index)))
            if mark.isdigit() and 0 < x < size and 0 < y < size:
                (large if top - bottom > 0.3 * self.cell else small)[int(y) * size + int(x)] += mark
        return large, small


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_is_printed_with_its_rules(name):
    board, _ = make_board(name)
    layout, size = board.layout, board.layout.size
    sheet = Sheet(print_pdf(board), size)
    large, small = sheet.read_digits(size)
    assert "".join(mark or "." for mark in large) == str(board)
    assert {cell: int(mark) for cell, mark in enumerate(small) if mark} == {c.cells[0]: c.total for c in layout.cages}
    cage_of = {cell: cage for cage in layout.cages for cell in cage.cells}
    in_unit = {
        kind: {c for u in layout.extra_units if u.kind == kind for c in u.cells} for kind in ("window", "diagonal")
    }
    for cell in layout.cells:
        row, column = layout.position(cell)
        assert (0.05 < sheet.darkness(column + 0.85, row + 0.5, 0.02) < 0.2) == (cell in in_unit["window"])
        if not layout.cages and not layout.windoku:
            corners = max(sheet.darkness(column + x, row + 0.88, 0.02) for x in (0.12, 0.88))
            assert (corners > 0.05) == (cell in in_unit["diagonal"])
        for other in (other for other in layout.neighbours(cell) if other > cell):
            across, down = (1, 0) if other == cell + 1 else (0, 1)
            wall = sheet.darkness(column + 0.5 + across / 2, row + 0.5 + down / 2)
            assert (wall > 0.45) == (layout.box_of[cell] != layout.box_of[other])
            if cell in cage_of:
                reach = 0.5 - CAGE_INSET
                steps = (-0.1, -0.06, -0.02, 0.02, 0.06, 0.1)
                places = [
                    (column + 0.5 + across * reach + down * s, row + 0.5 + down * reach + across * s) for s in steps
                ]
                is_outlined = max(sheet.darkness(*place, 0.02) for place in places) > 0.1
                assert is_outlined == (cage_of[cell] != cage_of.get(other))
