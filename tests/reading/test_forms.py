"""What is typed into a PDF's form is read in the puzzle's own symbols."""

import numpy as np
import pytest

from sudokulens import Board, Layout
from sudokulens.inputs.photo import Field
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.forms import read_fields

HEXADECIMAL = Layout(16, (4, 4), symbols=tuple("0123456789ABCDEF"))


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
    lines = 50.0 * np.arange(layout.size + 1)
    mesh = Mesh(np.stack(np.meshgrid(lines, lines), axis=-1), (1000, 1000))
    form = read_fields([Field(text=text, box=(2, 2, 48, 48))], mesh, Board((0,) * len(layout.cells), layout=layout))
    assert ([entry.digit for entry in form.entries], dict(form.notes).get(0, ()), form.warnings) == (entries, marks, ())
