"""What is typed into a PDF's form is read in the puzzle's own symbols."""

import numpy as np
import pytest

from sudokulens import Board, Layout
from sudokulens.inputs.photo import Field
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.forms import read_fields

HEXADECIMAL = Layout(16, (4, 4), symbols=tuple("0123456789ABCDEF"))


def read_first_cell(layout, text):
    lines = 50.0 * np.arange(layout.size + 1)
    mesh = Mesh(np.stack(np.meshgrid(lines, lines), axis=-1), (1000, 1000))
    return read_fields([Field(text=text, box=(2, 2, 48, 48))], mesh, Board((0,) * len(layout.cells), layout=layout))


@pytest.mark.parametrize(
    ("layout", "text", "entries", "marks"),
    [
        (Layout(), "12", [], (1, 2)),
        (Layout(), "0", [], ()),
        (Layout.of_size(16), "12", [12], ()),
        (Layout.of_size(16), "1, 12", [], (1, 12)),
        (HEXADECIMAL, "0", [1], ()),
        (HEXADECIMAL, "0f", [], (1, 16)),
    ],
)
def test_a_field_holds_an_entry_or_pencil_marks(layout, text, entries, marks):
    form = read_first_cell(layout, text)
    assert ([entry.digit for entry in form.entries], dict(form.notes).get(0, ()), form.warnings) == (entries, marks, ())


@pytest.mark.parametrize(("size", "text"), [(9, "10"), (9, "05"), (9, "120"), (6, "10"), (16, "1 0")])
def test_a_zero_beside_other_digits_is_not_dropped(size, text):
    form = read_first_cell(Layout.of_size(size), text)
    assert (form.entries, form.notes) == ((), ()) and f"'{text}' is typed over r1c1" in form.warnings[0]
