"""On a form, the print is the puzzle. What else the player has put on the page stays theirs."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pydyf
import pytest

import sudokulens
from sudokulens import Board, Layout
from sudokulens.puzzle.units import Cage
from tests.reading.test_app_pictures import draw_game
from tests.support import BLANK, PUZZLE, print_pdf, shot, with_cells

ENTRIES = with_cells(BLANK, r1c2=3, r1c4=4, r2c1=2, r5c5=7, r9c8=1, r9c9=6)


def make_killer():
    """Four of its clues fill a cage, as entries do more often."""
    cage_of = "ABBCCD" + "ABECCD" + "FBEEGD" + "FFEHGD" + "FHHHGI" + "JJJIII"
    totals = dict(zip("ABCDEFGHIJ", (6, 13, 18, 12, 12, 16, 9, 13, 18, 9), strict=True))
    cages = [Cage(total, tuple(cell for cell in range(36) if cage_of[cell] == name)) for name, total in totals.items()]
    digits = tuple(int(mark) for mark in "235600016532643015000305300020060453")
    return Board(digits, frozenset({3, 17, 21, 23, 31, 34}), layout=replace(Layout.of_size(6), cages=tuple(cages)))


def type_onto(picture, subtype):
    """A PDF of a picture, with an 8 typed into its first cell."""
    document, content, (height, width) = pydyf.PDF(), pydyf.Stream(), picture.shape[:2]
    keys = {"Subtype": "/Image", "Width": width, "Height": height, "ColorSpace": "/DeviceRGB", "BitsPerComponent": 8}
    image = pydyf.Stream([cv2.cvtColor(picture, cv2.COLOR_BGR2RGB).tobytes()], keys)
    content.set_matrix(width, 0, 0, height, 0, 0)
    content.draw_x_object("Picture")
    x, y = sudokulens.read(picture).cells[0].center
    square = pydyf.Array([x - 15, height - y - 15, x + 15, height - y + 15])
    text = pydyf.String("8")
    typed = pydyf.Dictionary({"Subtype": f"/{subtype}", "Rect": square, "FT": "/Tx", "V": text, "Contents": text})
    for item in (image, content, typed):
        document.add_object(item)
    page = {"Type": "/Page", "Parent": document.pages.reference, "MediaBox": pydyf.Array([0, 0, width, height])}
    page["Resources"] = pydyf.Dictionary({"XObject": pydyf.Dictionary({"Picture": image.reference})})
    page |= {"Contents": content.reference, "Annots": pydyf.Array([typed.reference])}
    document.add_page(pydyf.Dictionary(page))
    written = io.BytesIO()
    document.write(written)
    return written.getvalue()


def test_the_printed_digits_of_a_form_are_clues_beyond_doubt():
    board = make_killer()
    result = sudokulens.check(print_pdf(board, progress=True))
    assert (result.board, result.doubtful) == (board, ())


@pytest.mark.parametrize("subtype", ["Widget", "FreeText"])
@pytest.mark.parametrize("medium", ["paper", "app"])
def test_the_entries_in_a_picture_stay_entries_beside_a_typed_one(medium, subtype):
    if medium == "paper":
        picture = shot(PUZZLE, entries=ENTRIES).photo
    else:
        picture = cv2.imdecode(np.frombuffer(draw_game("colour", ENTRIES, chosen=40), np.uint8), cv2.IMREAD_COLOR)
    result = sudokulens.read(type_onto(picture, subtype))
    assert (str(result.givens), str(result.entries)) == (PUZZLE, with_cells(ENTRIES, r1c1=8))
