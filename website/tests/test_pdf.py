"""PDFs in the stored site, offline. pdf.js is a twin of the command line's renderer, so the two are compared."""

import io
from base64 import b64encode

import pydyf
import pytest
from playwright.sync_api import expect

import sudokulens
from sudokulens.errors import SudokuLensError
from sudokulens.inputs import limits
from sudokulens.page.game.opening import open_file
from tests.sources.test_filled_forms import make_form
from tests.support import PUZZLE, join_pdfs, outside_data, print_pdf, puzzle

from .visiting import as_upload, expect_solution

OTHER = puzzle(0)[0]
OPEN = """async content => {
  const client = await import(new URL("client.js", document.querySelector("script[type=module]").src));
  return client.openFile(new Blob([Uint8Array.fromBase64(content)]), {}).catch(error => error.message);
}"""


def summarize(opened):
    if isinstance(opened, str):
        return opened
    keys = ("givens", "entries", "notes", "warnings")
    puzzles = [[each["record"][key] for key in keys] for each in opened["puzzles"]]
    return puzzles, opened["page"], opened["pages"], opened["notices"]


def open_in_site(user, content):
    return summarize(user.page.evaluate(OPEN, b64encode(content).decode()))


def open_natively(content):
    try:
        return summarize(open_file(content))
    except SudokuLensError as error:
        return error.message.word("page")


def write_pdf(content, count=1, **resources):
    document, written = pydyf.PDF(), io.BytesIO()
    for each in (content, *resources.values()):
        document.add_object(each)
    objects = pydyf.Dictionary({name: each.reference for name, each in resources.items()})
    page = {"Type": "/Page", "Parent": document.pages.reference, "MediaBox": pydyf.Array([0, 0, 595, 842])}
    page |= {"Contents": content.reference, "Resources": pydyf.Dictionary({"XObject": objects})}
    for _ in range(count):
        document.add_page(pydyf.Dictionary(page))
    document.write(written)
    return written.getvalue()


@pytest.mark.parametrize("name", ["filled-form.pdf", "newspaper.pdf"])
def test_a_published_pdf_is_solved(user, name):
    path = outside_data(f"faults/files/{name}")
    expected = sudokulens.solve(path, grid=1)
    user.pick(path)
    first = user.page.locator("#choices[open] li button").first
    expect(first.or_(user.page.locator("#play:not([hidden])"))).to_be_visible()
    if first.is_visible():
        first.click()
    user.wait()
    assert user.board().replace("+", "") == str(expected.board).replace("+", "")
    assert user.board().count("+") == len(expected.board.entered)
    expect_solution(user, expected.solution)


def test_forms_and_faulty_files_give_what_the_served_page_gives(user):
    typed = {0: "8", 3: "4 7", 4: "no", 80: "6"}
    keys = {"Subtype": "/Image", "Width": 20_000, "Height": 20_000, "ColorSpace": "/DeviceGray", "BitsPerComponent": 1}
    files = {
        "a turned form": make_form(PUZZLE, typed, rotation=90),
        "text boxes": make_form(PUZZLE, typed, subtype="FreeText"),
        "a field that cannot be changed": make_form(PUZZLE, {0: "8"}, flags=1),
        "cut short": print_pdf(PUZZLE)[:200],
        "too many pages": write_pdf(pydyf.Stream(), limits.MAX_PAGES + 1),
        "too large an image": write_pdf(pydyf.Stream(["/Huge Do"]), Huge=pydyf.Stream([b"\0"], keys)),
    }
    assert {name: open_in_site(user, content) for name, content in files.items()} == {
        name: open_natively(content) for name, content in files.items()
    }


def test_a_books_cover_is_passed_over_its_pages_are_turned_and_a_puzzle_is_printed(user):
    user.pick(as_upload("book.pdf", join_pdfs(None, print_pdf(PUZZLE, OTHER, per_page=1))))
    expect(user.page.locator("#choices-title")).to_have_text("1 puzzle on page 2")
    user.click("Next page")
    expect(user.page.locator("#choices-title")).to_have_text("1 puzzle on page 3")
    user.press("Puzzle 1")
    assert user.board() == OTHER
    assert str(sudokulens.read(user.page.pdf()).board) == OTHER


def test_a_page_that_takes_too_long_is_given_up_and_the_next_file_is_read(user):
    content = outside_data("faults/files/slow.pdf").read_bytes()
    assert f"limit of {limits.MAX_RENDER_SECONDS} seconds" in str(open_in_site(user, content))
    user.start(PUZZLE)
    assert user.board() == PUZZLE
