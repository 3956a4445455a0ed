"""A later photo, or another copy, of a puzzle that is stored."""

import cv2
import pytest
from playwright.sync_api import expect

import sudokulens
from tests.support import HALF_FINISHED, IN_PROGRESS, PUZZLE, SOLUTION, print_pdf, puzzle, with_cells

from .test_drawing import KILLER
from .test_sums import list_drawn_text
from .test_typing import NINE, start_typing


def photograph_earlier(path, erased):
    """Save the sample as it was before some of its entries were written."""
    read, picture = sudokulens.read(HALF_FINISHED), cv2.imread(str(HALF_FINISHED))
    mask = picture[..., 0] * 0
    reach = round(0.42 * abs(read.cells[1].center[0] - read.cells[0].center[0]))
    for name in erased:
        cv2.circle(mask, tuple(map(round, read.cells[read.layout.cell_named(name)].center)), reach, 255, -1)
    picture[mask > 0] = cv2.medianBlur(picture, 51)[mask > 0]
    cv2.imwrite(str(path), picture)
    return path


def finish_except(*cells):
    """Return the puzzle with the player's right digit in every blank but some."""
    entries = ["." if cell in cells else f"+{digit}" for cell, digit in enumerate(SOLUTION)]
    return "".join(entry if clue == "." else clue for clue, entry in zip(PUZZLE, entries, strict=True))


def test_a_later_photo_joins_the_puzzle_keeps_every_move_and_correction_and_can_be_undone(user, tmp_path):
    user.open(photograph_earlier(tmp_path / "monday.png", ["r1c3", "r6c4"]))
    user.enter(r1c2=8, r6c4=2)
    user.page.click("#r1c5")
    user.press("Erase")
    user.press("Fill in candidates", "Fix reading")
    name = next(label[0] for label in reversed(user.labels()) if "yours" in label)
    user.page.click(f"#{name}")
    user.press("Erase", "Done")
    before, address = user.labels(), user.page.url

    user.open(HALF_FINISHED)
    user.reads(f"you have filled r1c3 and r6c4; your correction of {name} still holds")
    user.reads("in r1c5, which you have erased here, and 1 in r6c4, where you have 2 here")
    user.sees_everything()
    assert user.page.url == address and len(user.stored()["works"]) == 1
    user.page.reload()
    user.wait()
    user.press("Check")
    assert user.board().startswith("7+8+9") and user.hears_of("r6c4").startswith("r6c4, 2, yours")
    assert user.hears_of(name) == f"{name}, empty"

    photo = user.page.evaluate("paper.toDataURL()")
    user.click("Undo")
    expect(user.page.locator("#redo")).to_have_attribute("aria-disabled", "false")
    user.wait()
    assert [label[:2] for label in user.labels()] == [label[:2] for label in before]
    assert user.page.evaluate("paper.toDataURL()") != photo
    assert "Redo brings it back" in user.message.inner_text()
    user.press("More", "Forget this puzzle")
    user.click("Forget")
    expect(user.page.locator("#home")).to_be_visible()
    assert user.stored() == {"works": [], "sources": []}


def type_the_samples_clues(user, **slips):
    clues = str(sudokulens.read(HALF_FINISHED).givens)
    start_typing(user, NINE, with_cells(clues, **slips).replace(".", " "))
    user.press("Start playing")


def test_a_photo_continues_a_typed_puzzle_whose_clues_show_where_the_photo_lacks_them(user, tmp_path):
    type_the_samples_clues(user)
    user.enter(r1c2=8)
    user.open(photograph_earlier(tmp_path / "worn.png", ["r9c2"]))
    assert "You have this puzzle already" in user.message.inner_text() and "differ" not in user.message.inner_text()
    user.press("Check")
    user.reads("1 mistake: r6c4.")
    assert list_drawn_text(user) == {("r1c2", "8"), ("r9c2", "4")}


def test_a_photo_mends_a_slip_that_spoilt_the_typed_puzzle_and_says_so(user):
    type_the_samples_clues(user, r1c1=8)
    user.open(HALF_FINISHED)
    assert "Its clues differ from last time in r1c1." in user.message.inner_text()
    user.press("Check")
    assert "1 mistake: r6c4." in user.message.inner_text() and user.hears_of("r1c1") == "r1c1, 7, clue"


def test_a_photo_is_not_checked_against_a_slip_that_made_another_puzzle(user):
    type_the_samples_clues(user, r1c8=9)
    user.open(HALF_FINISHED)
    user.press("Check")
    assert "1 mistake: r6c4." in user.message.inner_text() and len(user.stored()["works"]) == 2


def test_a_photo_mends_a_mistyped_sum_and_says_so(user):
    user.open(KILLER.with_suffix(".json"))
    user.press("Edit clues")
    user.page.click("#r1c1")
    user.press("Cage")
    user.page.fill("#sum", "5")
    user.press("Correct")
    user.open(KILLER)
    assert "Its cages or their sums differ from last time." in user.message.inner_text()
    user.press("Check")
    assert "On track" in user.message.inner_text()


def test_another_copy_opens_the_game_in_progress_unless_a_fresh_start_is_wanted(user):
    pdf = {"name": "puzzle.pdf", "mimeType": "application/pdf", "buffer": print_pdf(PUZZLE)}
    user.open(pdf)
    user.enter(r1c1=8)
    user.open(pdf)
    user.reads("You have this puzzle already")
    assert user.board() == "+8" + PUZZLE[1:]

    user.click("All puzzles")
    # A plain line does not tell entries from clues, but the stored puzzle does.
    user.start(IN_PROGRESS.replace("+", ""))
    user.reads("Since last time")
    assert user.board() == IN_PROGRESS
    user.press("Start afresh")
    expect(user.page.locator("#name")).to_have_text("Pasted puzzle")
    user.click("All puzzles")
    user.start(puzzle(0)[0])
    assert sorted(work["done"] for work in user.stored()["works"]) == [0, 0, 1]


def test_a_game_that_is_kept_apart_from_a_later_copy_can_still_redo_its_moves(user):
    user.start(PUZZLE)
    user.enter(r1c1=8, r9c9=5)
    user.press("Undo")
    address = user.page.url
    user.click("All puzzles")
    user.start(IN_PROGRESS)
    user.click("Start afresh")
    expect(user.page.locator("#undo")).to_have_attribute("aria-disabled", "true")
    user.page.goto(address)
    user.page.reload()
    user.wait()
    assert user.board() == "+8" + PUZZLE[1:] and user.page.get_attribute("#redo", "aria-disabled") == "false"
    user.press("Redo")
    assert user.board() == "+8" + PUZZLE[1:-1] + "+5"


def test_a_digit_of_a_later_photo_that_an_earlier_move_hides_is_told_on_arrival_and_with_a_check(user):
    user.open(HALF_FINISHED)
    # The paper is wrong in the first of these cells, and right in the second.
    user.enter(r6c4=2, r1c3=1)
    user.press("Check")
    assert "Your photo" not in user.message.inner_text()
    told = "Your photo shows 9 in r1c3, where you have 1 here, and 1 in r6c4, where you have 2 here."
    user.open(HALF_FINISHED)
    assert told in user.message.inner_text()
    user.page.reload()
    user.wait()
    user.press("Check")
    for words in (user.message.inner_text(), user.heard()[-1]):
        assert f"{told} The check is of what you have here." in words
    user.enter(r6c4=1, r1c3=9)
    user.press("Check")
    assert "Your photo" not in user.message.inner_text()


def test_a_check_tells_of_digits_that_were_cleared_before_the_latest_copy(user):
    user.start(IN_PROGRESS)
    user.press("More", "Clear my digits")
    user.click("All puzzles")
    user.start(IN_PROGRESS)
    user.press("Fill in candidates", "Check")
    user.reads("On track")
    assert "The later copy shows digits in 3 cells that you have changed or erased here." in user.message.inner_text()


@pytest.mark.parametrize("copy", [PUZZLE, IN_PROGRESS], ids=["blank", "begun"])
def test_an_unfinished_copy_of_a_finished_puzzle_begins_a_new_work(user, copy):
    user.start(finish_except(0))
    user.enter(r1c1=8)
    user.reads("Winner!")
    user.click("All puzzles")
    user.start(finish_except())
    user.reads("You have this puzzle already")
    user.click("All puzzles")
    user.start(copy)
    assert user.board() == copy and len(user.stored()["works"]) == 2


def test_a_pasted_solution_or_a_saved_picture_of_it_does_not_finish_the_game(user, tmp_path):
    user.open(HALF_FINISHED)
    address = user.page.url
    solution = str(sudokulens.solve(HALF_FINISHED).solution)
    user.press("Solve", "Show solution", "Save picture")
    with user.page.expect_download() as saved:
        user.click("Save: On the photo")
    saved.value.save_as(picture := tmp_path / saved.value.suggested_filename)
    user.key("Escape")
    user.click("All puzzles")
    user.start(solution)
    user.open(picture)
    assert [work["acts"] for work in user.stored()["works"]] == [[], [], []]
    user.open(HALF_FINISHED)
    user.reads("You have this puzzle already")
    assert user.page.url == address


def test_a_text_of_the_game_as_it_stands_changes_nothing(user):
    user.open(HALF_FINISHED)
    user.enter(r1c2=8)
    board = user.board()
    user.click("All puzzles")
    user.start(board)
    user.reads("You have this puzzle already")
    assert "Since last time" not in user.message.inner_text()
    assert [[act["kind"] for act in work["acts"]].count("join") for work in user.stored()["works"]] == [0]


def test_a_printed_solution_is_shown_only_when_chosen_and_stays_apart_from_the_game(user):
    user.pick({"name": "book.pdf", "mimeType": "application/pdf", "buffer": print_pdf(PUZZLE, solutions=True)})
    user.press("Puzzle 1", "More", "Other puzzles in this file")
    user.click("Next page")
    expect(user.page.locator("#choices-title")).to_contain_text("on page 2")
    assert user.page.locator("#choices-list .thumbnail").count() == 0
    user.press("Show solution 1")
    assert user.board().replace("+", "") == SOLUTION
    assert [work["acts"] for work in user.stored()["works"]] == [[], []]
    user.click("All puzzles")
    solution, game = (user.page.locator(".saved-work", has_text=f"page {page}").locator("svg") for page in (2, 1))
    assert (solution.text_content(), len(game.text_content())) == ("", 81 - PUZZLE.count("."))
    user.start(IN_PROGRESS)
    expect(user.page.locator("#name")).to_have_text("book.pdf, page 1")
