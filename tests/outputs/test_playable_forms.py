"""A copy with progress or candidates is a form, which is played here by mouse and keyboard in PDFium."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from pypdfium2 import raw

import sudokulens
from sudokulens import Board
from sudokulens.inputs.pdf import render_pdf_page
from tests.support import IN_PROGRESS, PUZZLE, SOLUTION, print_pdf

MARKED = replace(Board.parse(IN_PROGRESS), notes=((),) * 3 + ((1, 5, 9),) + ((),) * 77)


class Viewer:
    """A page with one puzzle on it."""

    def __init__(self, content):
        self.document = pypdfium2.PdfDocument(content)
        self.document.init_forms()
        self.form, self.page = self.document.formenv, self.document[0]
        self.cells = sudokulens.read(content).cells
        self.scale = self.page.get_height() / render_pdf_page(content, 1).size[1]

    def click(self, cell):
        across, down = self.cells[cell].center
        x, y = across * self.scale, self.page.get_height() - down * self.scale
        raw.FORM_OnMouseMove(self.form, self.page, 0, x, y)
        raw.FORM_OnLButtonDown(self.form, self.page, 0, x, y)
        raw.FORM_OnLButtonUp(self.form, self.page, 0, x, y)

    def press_tab(self):
        raw.FORM_OnKeyDown(self.form, self.page, raw.FWL_VKEY_Tab, 0)

    def type_over(self, digit):
        raw.FORM_SelectAllText(self.form, self.page)
        raw.FORM_OnChar(self.form, self.page, ord(digit), 0)

    def save(self):
        raw.FORM_ForceToKillFocus(self.form)
        content = io.BytesIO()
        self.document.save(content)
        return content.getvalue()


@pytest.mark.parametrize("option", ["progress", "candidates"])
def test_every_cell_without_a_clue_takes_an_entry(option):
    viewer = Viewer(print_pdf(MARKED, **{option: True}))
    for cell, digit in enumerate(SOLUTION):
        viewer.click(cell)
        viewer.type_over(digit)
    result = sudokulens.check(viewer.save())
    assert (str(result.givens), str(result.board), result.notes, result.warnings) == (PUZZLE, SOLUTION, {}, ())


def test_a_cells_pencil_marks_follow_its_entry():
    viewer = Viewer(print_pdf(MARKED, progress=True))
    viewer.click(3)
    viewer.press_tab()
    viewer.type_over("4")
    assert sudokulens.read(viewer.save()).notes == {"r1c4": "459"}


def test_empty_fields_leave_no_ink_and_take_little_room():
    plain, form = print_pdf(PUZZLE), print_pdf(PUZZLE, progress=True)
    assert (render_pdf_page(form, 1).pixels == render_pdf_page(plain, 1).pixels).all()
    assert b"/Widget" not in plain and len(form) - len(plain) < 250 * PUZZLE.count(".")
