"""What Python tells the page of a file that is opened: its puzzles, its refusals and its printed solutions."""

import json

import cv2
import pytest

import sudokulens
from sudokulens import api
from sudokulens.errors import UnknownRulesError
from sudokulens.page.game import opening
from sudokulens.page.game.opening import open_file
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.options import ScanOptions
from sudokulens.text.rules import NO_THICK_LINES
from tests.support import PUZZLE, SOLUTION, join_pdfs, outside_data, print_pdf, rows_of, shot

from .asking import open_one


def test_a_list_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(opening, "MAX_LISTED", 3)
    opened = open_file("\n".join([PUZZLE, PUZZLE[:-1], PUZZLE, PUZZLE]).encode())
    assert [puzzle["record"]["grid"] for puzzle in opened["puzzles"]] == [1, 3]
    assert "first 3" in opened["notices"][0] and "1 of 3 could not be read" in opened["notices"][1]


def test_a_document_opens_at_its_first_puzzle_and_an_empty_page_offers_the_others():
    book = join_pdfs(None, print_pdf(PUZZLE))
    opened, cover = open_file(book), open_file(book, ScanOptions(page=1))
    assert (opened["page"], opened["puzzles"][0]["record"]["givens"]) == (2, PUZZLE)
    assert (cover["puzzles"], cover["pages"], len(cover["notices"])) == ([], 2, 1)


def test_a_page_that_is_refused_for_its_rules_comes_with_the_action(monkeypatch):
    def refuse(*_):
        raise UnknownRulesError(NO_THICK_LINES(layout=CLASSIC))

    monkeypatch.setattr(opening, "scan_source", refuse)
    assert open_file(join_pdfs(None, None), ScanOptions(page=2))["action"] == "name_rules"


def test_a_refusal_gives_the_page_an_action_and_no_flag():
    with pytest.raises(UnknownRulesError) as caught:
        open_file(
            json.dumps(
                {"grid": [list(map(int, row.replace(".", "0"))) for row in rows_of(PUZZLE)], "cages": [1]}
            ).encode()
        )
    error = api.write_failure(None, 1, caught.value, "page")["error"]
    assert error["action"] == "name_rules" and error["message"].endswith("name its rules.")


def test_only_a_full_grid_that_is_all_print_is_taken_for_a_solution():
    def is_solution(picture):
        return open_one(cv2.imencode(".png", picture)[1].tobytes())["is_solution"]

    entries = "".join(digit if clue == "." else "." for clue, digit in zip(PUZZLE, SOLUTION, strict=True))
    assert is_solution(shot(SOLUTION).photo)
    assert not is_solution(shot(PUZZLE).photo) and not is_solution(shot(PUZZLE, entries=entries).photo)


@pytest.mark.parametrize(("missed", "is_solution"), [(7, True), (9, False)])
def test_the_page_and_a_book_agree_on_a_solution_with_digits_missing(missed, is_solution):
    grid = "".join("." if cell in range(0, 10 * missed, 10) else digit for cell, digit in enumerate(SOLUTION))
    book = join_pdfs(print_pdf(PUZZLE), print_pdf(grid))
    (offered,) = open_file(book, ScanOptions(page=2))["puzzles"]
    assert offered["is_solution"] == is_solution
    assert [result.page for result in sudokulens.read_all(book)] == ([1] if is_solution else [1, 2])


def test_a_finished_app_is_not_taken_for_a_solution():
    assert not open_one(outside_data("photos/eval/more-apps/antoninjoly-wood.jpg").read_bytes())["is_solution"]
