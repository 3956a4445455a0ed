"""The ladder of help, and the candidates that its steps speak of."""

import json
from itertools import combinations

import cv2
import pytest
from playwright.sync_api import expect

import sudokulens
from tests.support import BLANK, HALF_FINISHED, PUZZLE, ROOT, SOLUTION, outside_data, shot, with_cells

HARD = "38...6...1964......4..9.6...13849...754621.9.8.973514.47895...........8..3....5.."
"""Candidates have to go before this position has a next digit."""
KILLER = ROOT / "sample_images" / "killer.json"


def test_the_ladder_gives_one_rung_at_a_time_and_its_steps_can_be_applied(user):
    hint = sudokulens.hint(HARD.encode()).hint
    first, count = hint.steps[0], len(hint.steps)
    user.start(HARD)
    user.press("Hint")
    user.reads(f"look at {hint.area}")
    user.page.hover(".mention")
    assert user.page.locator(".lit").count() == 9 and first.technique not in user.message.inner_text().lower()
    user.press("Name the technique")
    assert first.technique in user.page.inner_text("#words h2") and user.shapes("struck").count() == 0
    assert user.message.inner_text().count(hint.area) == 1
    user.press("Show how")
    user.reads(first.text)
    assert user.shapes("struck").count() == len(first.removes)
    user.sees_everything()

    user.press("Fill in candidates")
    filled = user.notes()
    assert filled == sudokulens.read(HARD.encode(), candidates=True).notes
    user.press("Apply")
    applied = user.notes()
    gone = {(cell, int(digit)) for cell in filled for digit in filled[cell] if digit not in applied[cell]}
    assert gone == set(first.removes)
    user.reads(first.text)
    assert user.shapes("struck").count() == 0
    user.press("Put back")
    assert user.notes() == filled
    user.press("Undo", *["Next step"] * (count - 1))
    user.reads(f"step {count} of {count}: {hint.cell} can be worked out")
    assert user.notes() == applied and user.shapes("digit").count() == 0
    user.press("Show the digit", f"Enter the {hint.digit}")
    assert user.hears_of(hint.cell) == f"{hint.cell}, {hint.digit}, yours"
    user.reads("cells to go")


def test_the_next_hint_goes_on_from_a_step_that_was_applied_to_an_unmarked_grid(user):
    removes = sudokulens.hint(HARD.encode()).hint.steps[0].removes
    user.start(HARD)
    user.key("h", "h", "h", "r")
    first = user.message.inner_text()
    assert set(user.notes()) == {cell for cell, _ in removes}
    user.page.reload()
    user.wait()
    user.key("h", "h", "h")
    assert user.message.inner_text().split("\n", 1)[1] not in first
    user.key("a")
    assert not any(str(digit) in user.notes()[cell] for cell, digit in removes)


def test_a_hint_stays_open_through_a_slip_and_the_next_one_begins_anew(user):
    user.start(PUZZLE)
    user.press("Fill in candidates", "Hint", "Hint")
    technique = user.page.inner_text("#words h2")
    user.enter(r1c1=5)
    user.reads(technique)
    assert "r1c1" in user.marked("clash")
    user.press("Erase", "Show how", "Back one step")
    user.enter(r1c1=3)
    user.enter(r1c1=8)
    user.reads(technique)
    assert "3" in user.notes()["r1c2"]
    assert not any("8" in marks for cell, marks in user.notes().items() if cell.startswith("r1"))
    user.press("Next hint")
    expect(user.page.locator("#play")).to_have_attribute("data-depth", "1")


def test_a_hint_that_comes_late_leaves_the_cursor_where_the_player_has_put_it(user):
    user.start(PUZZLE)
    user.key("h", "h")
    with user.holding_the_reply():
        user.click("Show how")
        user.page.click("#r9c9")
    user.reads("can be worked out")
    assert user.cursor() == "r9c9"


def test_fill_in_says_that_it_completed_marks_and_keeps_out_those_removed_since(user):
    full = sudokulens.read(PUZZLE.encode(), candidates=True).notes
    user.start(PUZZLE)
    user.page.click("#r1c1")
    user.press("Notes", "8", "7", "7", "Fill in candidates")
    assert user.notes() == full and "Your marks in 1 cell were changed" in user.message.inner_text()
    user.press("7", "Notes")
    user.page.reload()
    user.wait()
    user.press("Fill in candidates")
    assert user.notes() == full | {"r1c1": full["r1c1"].replace("7", "")}
    user.press("Erase", "Fill in candidates")
    assert user.notes() == full and "Your marks" not in user.message.inner_text()


def test_fill_in_says_that_it_took_away_a_mark_of_the_players(user):
    user.start(PUZZLE)
    user.page.click("#r1c1")
    user.press("Notes", *"24578", "Fill in candidates")
    assert user.notes()["r1c1"] == "2478"
    user.reads("Your marks in 1 cell were changed")


def test_fill_in_adds_a_candidate_that_an_erased_digit_had_barred(user):
    user.start(PUZZLE)
    user.enter(r1c1=8)
    user.press("Fill in candidates", "Erase", "Fill in candidates")
    assert user.notes() == sudokulens.read(PUZZLE.encode(), candidates=True).notes


@pytest.mark.parametrize("is_on_paper", [False, True], ids=["played", "on the paper"])
def test_mending_a_slip_brings_back_the_marks_that_it_kept_out_of_fill_in(user, is_on_paper):
    user.start("+3" + PUZZLE[1:] if is_on_paper else PUZZLE)
    user.enter(r1c1=3)
    user.press("Fill in candidates")
    user.enter(r1c1=8)
    assert user.notes() == sudokulens.read(("+8" + PUZZLE[1:]).encode(), candidates=True).notes


def photograph(**entries):
    picture = shot(PUZZLE, entries=with_cells(BLANK, **entries)).photo
    return {"name": "photo.png", "mimeType": "image/png", "buffer": cv2.imencode(".png", picture)[1].tobytes()}


def list_candidates(user):
    return sudokulens.read(user.board().encode(), candidates=True).notes


def test_the_marks_of_fill_in_follow_a_fixed_reading_and_undo_takes_both_back(user):
    user.open(HALF_FINISHED)
    user.press("Fill in candidates")
    filled = user.notes()
    user.press("Fix reading")
    user.enter(r1c3=1)
    user.enter(r1c3=6)
    user.press("Done")
    user.page.reload()
    user.wait()
    expected = list_candidates(user)
    assert {name: user.notes().get(name, "") for name in expected} == expected != filled
    user.press("Undo", "Undo")
    assert user.notes() == filled


def test_the_marks_of_fill_in_follow_a_slip_that_is_mended_on_a_later_photo(user):
    user.open(photograph(r1c1=3))
    user.press("Fill in candidates")
    user.open(photograph(r1c1=8))
    assert user.board().startswith("+8.") and user.notes() == list_candidates(user)


def test_the_marks_of_fill_in_follow_an_edited_clue(user):
    user.start("3" + PUZZLE[1:])
    user.press("Fill in candidates", "Edit clues")
    user.enter(r1c1=8)
    user.press("Start playing")
    assert user.notes() == list_candidates(user)


def test_a_mark_comes_back_when_the_second_of_two_slips_that_barred_it_goes(user):
    user.start(PUZZLE)
    user.press("Fill in candidates")
    user.enter(r1c1=7, r2c1=7)
    user.enter(r1c1=8, r2c1=2)
    assert user.notes() == list_candidates(user)


def test_an_erased_cell_gets_back_the_marks_that_a_slip_had_barred_until_it_was_mended(user):
    user.start(PUZZLE)
    user.enter(r1c1=3)
    user.press("Fill in candidates")
    user.enter(r1c2=7, r1c1=8)
    user.page.click("#r1c2")
    user.press("Erase")
    assert "3" in user.notes()["r1c2"] and user.notes() == list_candidates(user)


def test_no_lone_mark_comes_to_a_cell_that_held_a_digit_at_fill_in(user):
    user.open(photograph(r1c1=3, r1c2=7, r9c9=5))
    user.press("Fill in candidates")
    user.open(photograph(r1c1=3, r9c9=5))
    user.enter(r1c1=8)
    assert user.hears_of("r1c2") == "r1c2, empty"


def test_no_lone_mark_comes_to_a_cell_that_was_filled_and_rubbed_out_on_later_photos(user):
    user.open(photograph(r1c1=3, r9c9=5))
    user.press("Fill in candidates")
    user.open(photograph(r1c1=3, r1c2=7, r9c9=5))
    user.open(photograph(r1c1=3, r9c9=5))
    user.enter(r1c1=8)
    assert user.hears_of("r1c2") == "r1c2, empty"


@pytest.mark.parametrize("replayed", [{}, {"r1c2": 1}], ids=["corrected", "played again"])
def test_no_lone_mark_comes_to_an_erased_cell_in_which_a_correction_had_replaced_a_move(user, replayed):
    user.open(photograph(r1c1=3, r9c9=5))
    user.press("Fill in candidates")
    user.enter(r1c2=7)
    user.press("Fix reading", "7", "Done")
    user.enter(**replayed, r1c1=8)
    user.page.click("#r1c2")
    user.press("Erase")
    assert user.hears_of("r1c2") == "r1c2, empty"


def test_a_correction_leaves_the_marks_that_came_with_the_puzzle_alone(user):
    notes = {"r1c2": "378"}
    user.start(json.dumps(sudokulens.read(PUZZLE.encode()).to_dict() | {"notes": notes}))
    user.enter(r9c9=5)
    user.press("Edit clues")
    user.enter(r1c1=8)
    assert user.notes() == notes


def test_mending_a_slip_brings_no_mark_back_to_a_cell_that_the_player_has_struck_it_from_or_emptied(user):
    user.start(PUZZLE)
    user.page.click("#r1c2")
    user.press("Fill in candidates", "Notes", "3", "Notes")
    user.enter(r1c1=3)
    user.press("Fill in candidates")
    user.page.click("#r3c1")
    user.press("Erase")
    user.enter(r1c1=8)
    assert "3" not in user.notes()["r1c2"] and "r3c1" not in user.notes()


def test_a_cell_that_was_erased_after_a_slip_rubbed_out_its_mark_stays_empty(user):
    user.start(PUZZLE)
    user.press("Fill in candidates")
    user.enter(r1c1=7)
    user.page.click("#r1c2")
    user.press("Erase")
    user.enter(r1c1=8)
    assert user.hears_of("r1c2") == "r1c2, empty"


def test_a_mark_of_the_players_own_comes_back_when_the_second_of_two_slips_goes(user):
    user.start(PUZZLE)
    user.page.click("#r1c2")
    user.press("Notes", "3", "7", "Notes")
    user.enter(r1c1=3, r2c1=3)
    user.enter(r1c1=8)
    assert user.notes() == {"r1c2": "7"}
    user.enter(r2c1=2)
    assert user.notes() == {"r1c2": "37"}


def test_a_mark_of_the_players_own_comes_back_if_a_slip_barred_it_while_its_cell_held_a_digit(user):
    user.start(PUZZLE)
    user.page.click("#r1c2")
    user.press("Notes", "3", "7", "Notes")
    user.enter(r1c2=7, r1c1=3)
    user.page.click("#r1c2")
    user.press("Erase")
    user.page.reload()
    user.wait()
    user.enter(r1c1=8)
    assert user.notes() == {"r1c2": "37"}


def test_fill_in_keeps_to_what_each_cages_own_sum_allows(user):
    read = sudokulens.read(KILLER)
    layout, digits, expected = read.layout, read.board.digits, {}
    for cage in layout.cages:
        held = {digits[cell] for cell in cage.cells} - {0}
        ways = [set(way) for way in combinations(layout.digits, len(cage.cells)) if sum(way) == cage.total]
        allowed = set().union(*(way - held for way in ways if held <= way))
        for cell in (cell for cell in cage.cells if not digits[cell]):
            seen = {digits[other] for unit in layout.units if cell in unit.cells for other in unit.cells}
            expected[layout.name(cell)] = "".join(map(str, sorted(allowed - seen)))
    user.open(KILLER)
    user.press("Fill in candidates")
    assert user.notes() == expected
    assert [expected[name] for name in ("r1c1", "r3c8", "r2c9")] == ["4", "89", "2456"]


def test_marks_that_a_cages_digit_ruled_out_come_back_when_it_is_erased(user):
    user.open(KILLER)
    user.press("Fill in candidates")
    full = user.notes()
    user.enter(r5c4=5)
    user.press("Fill in candidates")
    assert user.notes()["r6c4"] == "2"
    user.press("Erase")
    assert user.notes() == full


def test_fill_in_names_a_cell_without_a_candidate_and_leaves_its_marks(user):
    user.open(KILLER)
    user.press("Fill in candidates")
    user.enter(r3c8=5)
    user.press("Fill in candidates")
    assert user.notes()["r4c8"] == "89" and "No candidate is left for r4c8, so" in user.message.inner_text()


def test_apply_on_an_unmarked_killer_rules_out_only_what_its_step_says(user):
    picture = outside_data("photos/eval/killer/richoux-wikipedia.png")
    user.open(picture)
    user.press("Hint", "Hint", "Hint", "Apply")
    marks = user.notes()
    gone = {(cell, digit) for cell in marks for digit in range(1, 10) if str(digit) not in marks[cell]}
    assert gone == set(sudokulens.hint(picture).hint.steps[0].removes)


def test_fill_in_claims_no_marks_for_a_full_grid(user):
    user.start(SOLUTION)
    user.press("Fill in candidates")
    user.reads("There is no empty cell to mark.")
