"""Getting puzzles in and out: typing, pasting, files, choices, variants and copying."""

import json
import random

import cv2
import pytest
from playwright.sync_api import expect

from sudokulens import Board
from tests.support import IN_PROGRESS, MISPRINT, NEWSPAPER, PUZZLE, join_pdfs, print_pdf, puzzle, rows_of, shot

KILLER_JIGSAW = {
    "size": 4,
    "givens": "1...............",
    "rules": ["jigsaw", "killer"],
    "regions": "aaabcabbccdbcddd",
    "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}, {"sum": 7, "cells": ["r3c4", "r4c4"]}],
}


def test_the_cursor_advances_and_mixed_digits_have_a_way_forward(user):
    user.click("Type it in")
    user.press("9 \N{MULTIPLICATION SIGN} 9")
    user.type("29")
    user.key("Backspace")
    user.type(PUZZLE[1:])
    assert user.board() == "2" + PUZZLE[1:]
    user.press("Check")
    user.reads("Mark them as yours")
    user.press("Edit clues")
    user.page.click("#r1c1")
    user.press("Mark as mine", "Check")
    user.reads("1 mistake: r1c1.")


def test_a_small_grid_under_a_further_rule(user):
    user.click("Type it in")
    user.press("6 \N{MULTIPLICATION SIGN} 6 tall boxes", "1", "Blank")
    user.type("." * 19 + "1")
    user.press("More", "Change the rules")
    expect(user.page.get_by_label("Windoku")).to_be_hidden()
    user.page.get_by_label("Diagonal").check()
    user.press("Use these")
    expect(user.page.locator("#rules-used")).to_have_text("6x6 diagonal")
    assert user.marked("clash") == ["r1c1", "r4c4"] and user.page.locator("#keypad button").count() == 6
    user.press("Undo")
    assert user.marked("clash") == []


def test_regions_and_cages_are_drawn_and_spoken(user):
    user.start(json.dumps(KILLER_JIGSAW))
    expect(user.page.locator("#rules-used")).to_have_text("4x4 jigsaw killer")
    assert user.hears_of("r1c2") == "r1c2, empty, region 1, the 3 cage at r1c1"
    assert user.page.locator("#drawing text").all_text_contents() == ["3", "7", "1"]
    assert "M300,0L300,100" in user.page.get_attribute('#drawing [data-style="thick"]', "d")


def test_a_sum_is_corrected_in_its_spelling_and_a_refused_correction_is_taken_back(user):
    user.start(json.dumps(KILLER_JIGSAW))
    sent = []

    def refuse_corrections(route):
        if corrections := route.request.post_data_json["corrections"]:
            sent.append(corrections)
            route.fulfill(status=400, json={"error": {"code": "bad_request", "message": "It cannot be."}})
        else:
            route.continue_()

    user.page.route("**/ask", refuse_corrections)
    user.page.click("#r1c2")
    user.press("Edit clues", "Cage")
    user.page.fill("#sum", "4")
    user.press("Correct")
    user.reads("That was not changed. It cannot be.")
    assert sent == [["r1c2=4:cage"]] and user.page.get_attribute("#undo", "aria-disabled") == "true"


def test_several_pasted_puzzles_are_a_choice_and_each_keeps_its_work(user):
    other = puzzle(0)[0]
    user.paste(f"{PUZZLE}\n{other}")
    user.press("Puzzle 1")
    user.enter(r1c1=8)
    for number, board in ((2, other), (1, "+8" + PUZZLE[1:])):
        user.press("More", "Other puzzles in this file", f"Puzzle {number}")
        expect(user.page.locator("#name")).to_contain_text(f"no. {number}")
        user.wait()
        assert user.board() == board


def test_the_puzzles_of_a_photo_are_a_choice(user, tmp_path):
    boards = [PUZZLE, puzzle(0)[0]]
    cv2.imwrite(str(tmp_path / "page.png"), shot(*boards, side=1200).photo)
    user.pick(tmp_path / "page.png")
    user.press("Puzzle 2")
    assert user.board() == boards[1]


def test_a_page_without_a_puzzle_offers_none(user):
    user.pick({"name": "book.pdf", "mimeType": "application/pdf", "buffer": join_pdfs(print_pdf(PUZZLE), None)})
    user.click("Next page")
    expect(user.page.locator("#choices-title")).to_have_text("No puzzle on page 2")
    user.click("Previous page")
    user.press("Puzzle 1")
    assert user.board() == PUZZLE


def test_a_refused_file_shows_no_old_verdict_loses_nothing_and_its_name_stays_text(user, tmp_path):
    user.start(IN_PROGRESS)
    user.press("Check")
    user.pick({"name": "<img src=x>.jpg", "mimeType": "image/jpeg", "buffer": b"Dear editor"})
    expect(user.page.locator("#home-error")).to_contain_text("<img src=x>.jpg: This is neither a picture")
    expect(user.message).to_be_hidden()
    with (tmp_path / "huge.jpg").open("wb") as huge:
        huge.truncate(146 * 2**20)
    user.pick(tmp_path / "huge.jpg")
    expect(user.page.locator("#home-error")).to_contain_text("146 MiB, and the limit is 64")
    user.page.go_back()
    user.wait()
    assert user.board() == IN_PROGRESS


def test_a_photo_that_is_refused_for_its_rules_can_be_read_under_named_ones(user):
    refusal = {"error": {"code": "no_grid", "action": "name_rules", "message": "It has marks."}}
    user.page.route("**/open*", lambda route: route.fulfill(status=422, json=refusal), times=1)
    user.pick(NEWSPAPER)
    user.click("Name its rules")
    user.page.get_by_label("Jigsaw").check()
    user.click("Use these")
    expect(user.page.locator("#home-error")).to_contain_text("no regions were found")
    user.click("Name its rules")
    user.page.get_by_label("Jigsaw").uncheck()
    user.page.get_by_label("Diagonal").check()
    user.press("Use these")
    expect(user.page.locator("#rules-used")).to_have_text("9x9 diagonal")


def test_a_book_that_is_refused_for_its_rules_can_be_read_under_named_ones(user):
    refused = {"puzzles": [], "page": 1, "pages": 2, "whole": None, "notices": ["It has marks."]}
    user.page.route("**/open*", lambda route: route.fulfill(json=refused | {"action": "name_rules"}), times=1)
    user.pick({"name": "book.pdf", "mimeType": "application/pdf", "buffer": join_pdfs(None, print_pdf(PUZZLE))})
    user.click("Name its rules")
    user.page.get_by_label("Diagonal").check()
    user.click("Use these")
    user.press("Puzzle 1")
    expect(user.page.locator("#rules-used")).to_have_text("9x9 diagonal")
    user.press("Rules")
    user.page.get_by_role("checkbox", name="Diagonal").uncheck()
    user.press("Use these", "Check")
    user.reads("On track")


def test_a_pasted_puzzle_that_is_refused_for_its_rules_can_be_read_as_a_classic(user):
    grid = [[{"value": int(mark), "given": True} if mark != "." else {} for mark in row] for row in rows_of(MISPRINT)]
    user.paste(json.dumps({"size": 9, "grid": grid, "thermometer": [{"lines": [["R1C1", "R1C2"]]}]}))
    expect(user.page.locator("#home-error")).to_contain_text("name its rules")
    user.click("Name its rules")
    user.press("Use these")
    expect(user.page.locator("#rules-used")).to_have_text("9x9 classic")


def test_a_scrambled_photo_is_called_a_damaged_picture(user):
    content = bytearray(NEWSPAPER.read_bytes())
    random.Random(0).shuffle(content)
    user.pick({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": bytes(content)})
    expect(user.page.locator("#home-error")).to_contain_text("damaged picture")


def test_text_that_is_no_puzzle_stays_in_the_box(user):
    user.paste(PUZZLE[:-1])
    expect(user.page.locator("#paste-error")).to_contain_text("80")
    expect(user.page.locator("#paste-text")).to_have_value(PUZZLE[:-1])


def test_a_hung_upload_can_be_cancelled_and_a_hung_question_ends(lone_user):
    user = lone_user
    user.start(PUZZLE)
    user.page.clock.install()
    held = []
    user.page.route("**/api/page/*", lambda route: held.append(route))
    user.pick(NEWSPAPER)
    expect(user.page.get_by_role("dialog", name="Reading")).to_be_visible()
    user.press("Cancel")
    user.click("Check")
    user.page.clock.fast_forward(46_000)
    user.reads("No answer came in 45 seconds")
    for route in held:
        route.abort()


@pytest.mark.parametrize("is_online", [True, False])
def test_copying_keeps_progress_and_says_what_a_format_drops(user, is_online):
    user.start(PUZZLE)
    user.page.context.set_offline(not is_online)
    user.enter(r1c1=8)
    user.press("More", "Copy the puzzle")
    expect(user.page.locator("#copy")).to_have_attribute("aria-busy", "false")
    user.click("Copy")
    expect(user.page.locator("#copied")).to_have_text("Copied.")
    assert Board.parse(user.page.evaluate("navigator.clipboard.readText()")) == Board.parse("+8" + PUZZLE[1:])
    user.page.select_option("#format", "line")
    expect(user.page.locator("#losses")).to_contain_text("To keep everything")


def test_after_a_reload_the_other_pages_come_back_once_the_file_is_chosen_again(user):
    book = {"name": "book.pdf", "mimeType": "application/pdf", "buffer": join_pdfs(print_pdf(PUZZLE), None)}
    user.pick(book)
    user.press("Puzzle 1")
    user.page.reload()
    user.wait()
    assert user.page.get_attribute("#menu-choices", "hidden") is None
    user.press("More", "Other puzzles in this file")
    assert user.page.inner_text("#choices-notice") == "Choose the file again for its other pages."
    user.pick(book)
    expect(user.page.locator("#pages")).to_be_visible()
    user.press("Puzzle 1", "More", "Other puzzles in this file")
    assert user.page.inner_text("#choices-notice") == "" and len(user.stored()["works"]) == 1
    user.click("Next page")
    expect(user.page.locator("#choices-title")).to_have_text("No puzzle on page 2")
