"""Pictures, printed copies and the terminal's grid, for large, overlapping and lettered puzzles."""

import re
import zlib

import numpy as np
import pypdfium2
import pytest

import sudokulens
from sudokulens import Board, Layout
from sudokulens.outputs.overlays.answer_marks import list_marks
from sudokulens.outputs.overlays.overlay import draw_overlay
from sudokulens.outputs.overlays.ruling import list_ruling, locate_note
from sudokulens.outputs.overlays.sheet import draw_sheet
from sudokulens.outputs.overlays.sprites import draw_sprite
from sudokulens.outputs.pdf.panels import list_panels
from sudokulens.outputs.pdf.walkthrough import draw_walkthrough
from sudokulens.outputs.terminal import draw_grid
from sudokulens.puzzle.figures import FIGURES
from tests.large import list_empty, load_puzzle
from tests.support import print_pdf

NAMES = ["12x12", "16x16", "hexadecimal", "samurai", "wordoku"]


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_is_marked_in_the_puzzles_own_symbols(name):
    board, solution = load_puzzle(name)
    written = {mark.cell: mark.text for mark in list_marks(sudokulens.solve(board))}
    assert written == {cell: board.layout.symbol(solution[cell]) for cell in list_empty(board, solution)}


def test_a_mistake_in_a_figure_is_ringed_in_its_cell_and_the_holes_stay_blank():
    board, solution = load_puzzle("samurai")
    cell = list_empty(board, solution)[-1]
    result = sudokulens.check(board.with_digit(cell, solution[cell] % 9 + 1, entered=True))
    sheet, mesh = draw_sheet(result.board)
    foot = int(mesh.corners[2, 1]) + 4
    changed = np.argwhere((draw_overlay(sheet, mesh, result) != sheet)[:foot].any(axis=2))[:, ::-1]
    assert 0.4 < np.abs(changed - mesh.centres[cell]).max() / mesh.cell_size < 0.52
    (left, top), (right, bottom) = mesh.points[0, 9].astype(int), mesh.points[6, 12].astype(int)
    assert (sheet[top : bottom - 4, left + 4 : right - 4] == 255).all()


def test_every_grid_of_a_figure_has_its_own_diagonals_and_windows_and_no_line_crosses_a_hole():
    layout = Layout(origins=FIGURES["sohei"], diagonal=True, windoku=True)
    ruling = list_ruling(layout)
    assert sum(line.style == "diagonal" for line in ruling.lines) == 8 and len(set(ruling.shaded)) == 4 * 36 - 4
    for line in ruling.lines:
        for x, y in np.linspace(line.start, line.end, 19):
            assert any(
                layout.has_cell_at(int((y + a) // 1), int((x + b) // 1)) for a in (-0.1, 0.1) for b in (-0.1, 0.1)
            )


@pytest.mark.parametrize("text", ["16", "W", "1"])
def test_a_wide_symbol_keeps_clear_of_its_cells_lines(text):
    inked = np.flatnonzero(draw_sprite("digit", text, 100).max(axis=0) > 0.3)
    assert inked[0] > 12 and inked[-1] < 88 and abs(inked[0] + inked[-1] - 100) < 12


@pytest.mark.parametrize("size", [12, 16])
def test_each_pencil_mark_has_a_place_of_its_own_in_its_cell(size):
    layout = Layout.of_size(size)
    places = np.array([locate_note(layout, 0, digit) for digit in layout.digits])
    gaps = np.abs(places[:, None] - places).max(axis=2)[~np.eye(size, dtype=bool)]
    assert gaps.min() > 0.2 and places.min() > 0.1 and places.max() < 0.9


@pytest.mark.parametrize("name", NAMES)
def test_a_printed_copy_has_the_clues_in_their_symbols_and_the_solution_only_at_the_back(name):
    board, solution = load_puzzle(name)
    front, back = (
        "".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(print_pdf(board, solutions=True))
    )
    clues, solved = ("".join(map(board.layout.symbol, digits)) for digits in (board.digits, solution))
    assert clues in front and solved in back and solved not in front
    assert ("Fillin" in front) == (not board.layout.has_numbers) and ("overlapping" in front) == board.layout.is_figure


@pytest.mark.parametrize("name", ["16x16", "samurai"])
def test_the_terminal_numbers_a_large_grids_lines_and_fits_in_80_columns(name):
    board, _ = load_puzzle(name)
    head, *lines = draw_grid(sudokulens.read(board)).replace("\x1b[1m", "").replace("\x1b[0m", "").splitlines()
    column_at = {match.end(): match[0] for match in re.finditer(r"\d+", head)}
    shown = {
        f"r{int(line[:2])}c{column_at[match.end(1)]}": match[1]
        for line in lines
        for match in re.finditer(r"\[ ?(\d+)\]", line)
    }
    assert shown == {board.layout.name(cell): str(digit) for cell, digit in enumerate(board.digits) if digit}
    assert max(map(len, lines)) <= 80


def open_last_cells(name, count):
    board, solution = load_puzzle(name)
    kept = list_empty(board, solution)[:: len(list_empty(board, solution)) // count]
    return Board(tuple(0 if cell in kept else digit for cell, digit in enumerate(solution)), layout=board.layout)


def test_a_step_in_a_figure_shows_the_one_grid_that_holds_its_cell():
    result = sudokulens.hint(open_last_cells("samurai", 8), walkthrough=True)
    opening, *steps = list_panels(result, ())
    assert opening.window.side == 21 and len({step.window for step in steps}) > 2
    for panel, hint in zip(steps, result.walkthrough, strict=True):
        row, column = result.layout.position(result.layout.cell_named(hint.cell))
        assert panel.window.side == 9 and row in panel.window.rows and column in panel.window.columns


@pytest.mark.parametrize("reveal", ["where", "technique", "how"])
@pytest.mark.parametrize("name", ["16x16", "samurai", "wordoku"])
def test_a_lower_grade_of_hint_draws_no_symbol(name, reveal):
    result = sudokulens.hint(open_last_cells(name, 4), reveal=reveal, walkthrough=True)
    assert {mark.shape for mark in list_marks(result) if mark.text or mark.digit} == {"tag"}
    content = b"".join(zlib.decompress(page.content) for page in draw_walkthrough(result))
    assert b"Tj" in content and not re.search(rb"\((\d\d?|[A-Z])\) Tj", content)
