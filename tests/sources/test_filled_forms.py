"""A PDF that has digits typed into its fields or text boxes."""

import io

import pydyf
import pytest

import sudokulens
from sudokulens import Board
from sudokulens.outputs.pdf.grid import Frame, draw_puzzle
from tests.support import IN_PROGRESS, PUZZLE, outside_data


def make_form(board, typed, rotation=0, subtype="Widget", flags=0):
    """A PDF with text typed into some cells, and no appearance of its own for it, as many form fillers leave it."""
    document, content, frame = pydyf.PDF(), pydyf.Stream(), Frame(72, 650, 50)
    draw_puzzle(content, frame, Board.parse(board))
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"})
    resources = pydyf.Dictionary({"Font": pydyf.Dictionary({"Helvetica": font})})
    annotations = []
    for cell, text in typed.items():
        x, y = frame.locate(cell % 9, cell // 9 + 1)
        keys = {
            "Subtype": f"/{subtype}",
            "Rect": pydyf.Array([x + 2, y + 2, x + 48, y + 48]),
            "F": 4,
            "Q": 1,
            "Ff": flags,
        }
        keys |= {"FT": "/Tx", "T": pydyf.String(cell), "DA": pydyf.String("/Helvetica 32 Tf 0 g")}
        annotations.append(pydyf.Dictionary(keys | {"V" if subtype == "Widget" else "Contents": pydyf.String(text)}))
    for item in (content, *annotations):
        document.add_object(item)
    references = pydyf.Array(annotation.reference for annotation in annotations)
    page = {"Type": "/Page", "Parent": document.pages.reference, "MediaBox": pydyf.Array([0, 0, 595, 842])}
    page |= {"Rotate": rotation, "Contents": content.reference, "Resources": resources, "Annots": references}
    document.add_page(pydyf.Dictionary(page))
    document.catalog["AcroForm"] = pydyf.Dictionary({"Fields": references, "DR": resources, "NeedAppearances": "true"})
    written = io.BytesIO()
    document.write(written)
    return written.getvalue()


@pytest.mark.parametrize("options", [{"rotation": 90}, {"subtype": "FreeText"}], ids=["turned form", "text boxes"])
def test_what_is_typed_onto_a_page_is_the_players(options):
    scan = sudokulens.scan(make_form(PUZZLE, {0: "8", 1: "3", 3: "4 7", 4: "no", 80: "6"}, **options))
    result = scan.check()
    assert (str(result.givens), result.entries, result.mistakes) == (
        PUZZLE,
        Board.parse(IN_PROGRESS).entries,
        ("r9c9",),
    )
    assert (result.notes, result.corrected) == ({"r1c4": "47"}, ()) and "'no' is typed over r1c5" in result.text()
    mended = scan.corrected("r9c9=5").check()
    assert (mended.verdict, len(mended.board.entered), mended.corrected) == ("on_track", 3, ("r9c9",))


def test_a_form_whose_clues_are_fields_too():
    clues = {cell: mark for cell, mark in enumerate(PUZZLE) if mark != "."}
    assert sudokulens.read(make_form("." * 81, clues)).board == Board.parse(PUZZLE)


def test_a_field_that_cannot_be_changed_is_a_clue():
    assert sudokulens.read(make_form(PUZZLE, {0: "8"}, flags=1)).board == Board.parse("8" + PUZZLE[1:])


def test_the_published_form():
    result = sudokulens.read(outside_data("faults/files/filled-form.pdf"))
    assert (str(result.givens), len(result.board.entered)) == (PUZZLE, 12)
