"""Working on a puzzle: checks, corrections, moves, hints and the solution."""

import json

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import sudokulens
from sudokulens.puzzle.layout import CLASSIC
from tests.support import HALF_FINISHED, IN_PROGRESS, MISPRINT, NEWSPAPER, PUZZLE, SOLUTION, with_cells

MANY_CLASHES = with_cells(PUZZLE, r1c1=5, r1c2=6, r2c1=3, r3c1=9, r5c5=8, r9c8=4, r9c9=9)


def test_a_whole_visit_with_a_photo_that_is_sent_once(user):
    page, truth = user.page, sudokulens.check(HALF_FINISHED, reveal="digits")
    (slip,) = truth.mistakes
    right = truth.solution.digits[CLASSIC.cell_named(slip)]
    uploads = []
    page.on("request", lambda request: "/open" in request.url and uploads.append(request))
    user.open(HALF_FINISHED)
    user.reads("25 of your digits")
    assert page.locator("#viewport").bounding_box()["width"] > 350

    user.press("Count mistakes")
    user.reads("1 mistake.")
    expect(user.page.locator("#drawing [data-shape], .lit")).to_have_count(0)
    user.press("Zoom", "Show where")
    expect(user.shapes("ring")).to_be_in_viewport(ratio=1)
    expect(page.locator(".lit")).to_have_id(slip)
    expect(page.locator("#key")).to_have_text("wrong")
    user.sees_everything()

    user.enter(**{slip: right})
    user.press(f"Check {slip}")
    user.reads(f"{slip} is right.")
    before = user.board()
    user.press(*["Hint"] * 4)
    assert user.board() == before and user.shapes("digit").count() == 1
    user.press("Hint")
    assert user.board().count("+") == before.count("+") + 1

    user.press("Solve")
    expect(user.shapes("digit")).to_have_count(0)
    user.press("Show solution")
    shown = [label[-1][-1] if "solution" in label[-1] else label[1] for label in user.labels()]
    assert "".join(shown) == str(truth.solution)
    user.sees_everything()
    assert len(uploads) == 1


def test_everything_is_in_view_at_other_sizes(user):
    user.start(IN_PROGRESS)
    user.press("Check")
    for width, height in ((320, 568), (740, 340), (820, 1100), (1280, 800)):
        user.page.set_viewport_size({"width": width, "height": height})
        user.sees_everything()
        assert user.page.locator("#viewport").bounding_box()["width"] > 0.75 * min(width, height)


def test_moves_are_the_players_clues_are_protected_and_all_can_be_undone(user):
    user.start(PUZZLE)
    user.enter(r1c1=8, r1c3=1)
    user.reads("r1c3 is a clue")
    user.press("Erase", "More", "Clear my digits")
    assert user.board() == PUZZLE
    user.press("Undo")
    user.enter(r1c2=3)
    assert user.board() == "+8+3" + PUZZLE[2:]
    user.press("Undo", "Undo", "Redo")
    assert user.board() == "+8" + PUZZLE[1:]


def test_a_digit_rubs_out_its_pencil_marks_and_undo_brings_them_back(user):
    user.start(PUZZLE)
    user.page.click("#r1c2")
    user.press("Notes", "3", "8", "7", "7", "Notes")
    assert user.hears_of("r1c2") == "r1c2, pencil marks 3 8"
    user.enter(r1c1=8)
    assert user.hears_of("r1c2") == "r1c2, pencil marks 3"
    user.press("Undo")
    assert user.hears_of("r1c2") == "r1c2, pencil marks 3 8"


def test_mending_one_mistake_leaves_the_other_rings(user):
    user.start(PUZZLE)
    user.enter(r1c1=2, r1c2=7, r9c9=7)
    user.press("Check")
    user.enter(r1c1=8)
    assert user.marked("wrong") == ["r1c2", "r9c9"]
    user.press("Solve", "Show solution")
    assert user.hears_of("r9c9") == "r9c9, 7, yours, solution: 5, your mistake: 7"


def test_a_long_message_takes_room_from_the_board_and_can_be_read_whole(user):
    user.start(PUZZLE)
    keys, board = (user.page.locator(each).bounding_box() for each in ("#keypad", "#viewport"))
    user.enter(r1c1=5, r9c9=9)
    assert user.page.locator("#viewport").bounding_box() == board
    user.press("Check")
    expect(user.page.locator("#key")).to_be_in_viewport(ratio=0.99)
    assert user.page.locator("#viewport").bounding_box()["width"] < board["width"]
    assert user.page.locator("#keypad").bounding_box() == keys
    user.page.set_viewport_size({"width": 320, "height": 568})
    user.press("Read all")
    expect(user.page.locator("#whole-words p").last).to_be_in_viewport(ratio=0.99)
    assert user.page.locator("#whole-words p").all_inner_texts() == user.message.locator("h2, p").all_inner_texts()


def test_a_long_opening_message_takes_room_from_the_board_until_the_first_move(user):
    user.start(with_cells(PUZZLE, r1c1=5, r9c9=9))
    keys, board = (user.page.locator(each).bounding_box() for each in ("#keypad", "#viewport"))
    expect(user.message.locator("p").last).to_be_in_viewport(ratio=0.99)
    expect(user.page.locator("#read-all")).to_be_hidden()
    user.page.click("#r1c2")
    assert user.page.locator("#viewport").bounding_box() == board
    user.press("3")
    assert user.page.locator("#viewport").bounding_box()["width"] > board["width"]
    assert user.page.locator("#keypad").bounding_box() == keys


def test_what_to_do_is_in_view_however_many_clashes_a_puzzle_opens_with(user):
    user.start(MANY_CLASHES)
    expect(user.page.locator("#read-all")).to_be_visible()
    expect(user.message.get_by_text("Mark them as yours")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 720), (740, 340), (1280, 640)])
def test_read_all_covers_no_words(user, width, height):
    user.page.set_viewport_size({"width": width, "height": height})
    user.start(MANY_CLASHES)
    expect(user.page.locator("#read-all")).to_be_in_viewport(ratio=0.99)
    words, button = (user.page.locator(each).bounding_box() for each in ("#words", "#read-all"))
    assert words["x"] + words["width"] <= button["x"]


def test_a_long_message_stays_scrolled_when_a_cell_is_picked(user):
    user.page.set_viewport_size({"width": 320, "height": 568})
    user.start(MANY_CLASHES)
    last = user.message.locator("p").last
    last.scroll_into_view_if_needed()
    user.page.click("#r2c2")
    expect(last).to_be_in_viewport(ratio=0.9)


def test_back_closes_a_dialog_and_otherwise_leaves_the_puzzle(user):
    user.start(PUZZLE)
    user.press("More", "Rename")
    user.page.go_back()
    expect(user.page.get_by_role("dialog")).to_be_hidden()
    user.press("More", "Close")
    user.page.go_back()
    expect(user.page.locator("#home")).to_be_visible()


def test_a_clean_copy_is_printed_with_or_without_the_work(user):
    user.start(IN_PROGRESS)
    user.page.evaluate("() => { window.print = () => { window.printed = printout.textContent; }; }")
    user.press("Solve", "Show solution")
    for choice, board in (("The clues only", PUZZLE), ("With my work", IN_PROGRESS)):
        user.press("More", "Print", choice)
        assert user.page.evaluate("printed") == "Pasted puzzle9x9 classic" + "".join(filter(str.isdigit, board))
    user.page.emulate_media(media="print")
    shown = [user.page.is_visible(each) for each in ("#printout svg", "#play")]
    user.page.emulate_media(media="screen")
    assert shown == [True, False]


def test_several_solutions_and_the_offer_of_one(user):
    user.start(MISPRINT)
    user.press("Solve", "Show solution")
    user.reads("several solutions")
    expect(user.shapes("digit")).to_have_count(0)
    user.press("Show one solution")
    expect(user.shapes("digit")).to_have_count(MISPRINT.count("."))


def test_the_last_right_digit_wins(user):
    user.start("." + SOLUTION[1:])
    user.enter(r1c1=8)
    user.reads("Winner!")


def test_doubts_are_asked_one_by_one_and_a_correction_is_no_move(user, tmp_path):
    read, picture = sudokulens.read(NEWSPAPER), cv2.imread(str(NEWSPAPER))
    blanks = [cell for cell, digit in enumerate(read.givens.digits) if not digit]
    for cell in (blanks[0], blanks[-1]):
        cv2.circle(picture, tuple(map(round, read.cells[cell].center)), 45, (120, 150, 200), -1)
    cv2.imwrite(str(tmp_path / "thumbs.png"), picture)
    user.open(tmp_path / "thumbs.png")
    for name in CLASSIC.names([blanks[0], blanks[-1]]):
        user.reads(name)
        expect(user.page.get_by_role("img", name=f"{name} in the photo")).to_be_in_viewport(ratio=0.99)
        user.sees_everything()
        user.press("Empty")
    assert user.marked("doubtful") == [] and user.board() == str(read.givens)

    name = CLASSIC.name(blanks[1])
    digit = sudokulens.solve(read).solution.digits[blanks[1]]
    user.enter(**{name: digit})
    assert user.hears_of(name) == f"{name}, {digit}, yours"
    user.press("Fix reading", "Mark as a clue", "Done")
    assert user.hears_of(name) == f"{name}, {digit}, clue"
    user.press("Fix reading", "Notes", "3", "8")
    user.reads(f"{name} is taken as pencil marks 3 8")
    assert "38" in user.page.locator("#drawing text").all_text_contents()
    user.press("Done", *["Undo"] * 5)
    assert user.marked("doubtful") == [CLASSIC.name(blanks[-1])]


def test_an_entry_stays_an_entry_when_a_question_about_it_is_answered(user):
    doubts = [{"cell": cell, "reason": "clue", "alternatives": [2]} for cell in ("r1c1", "r1c2")]
    record = sudokulens.read(IN_PROGRESS.encode()).to_dict() | {"doubtful": ["r1c1", "r1c2"], "doubts": doubts}
    user.start(json.dumps(record))
    expect(user.page.locator(".choice")).to_have_text(["My 8", "Clue 8", "My 2", "Clue 2"])
    user.sees_everything()
    user.press("Clue 8", "Undo")
    user.reads("r1c1")
    user.press("My 2", "7")
    assert user.board() == "+2+7" + IN_PROGRESS[4:]


def test_an_answer_about_the_paper_keeps_what_was_played_unless_it_adds_a_digit(user):
    doubts = [{"cell": cell, "reason": "hidden", "alternatives": []} for cell in ("r1c1", "r1c2")]
    user.start(json.dumps({"schema": 1, "givens": PUZZLE, "doubtful": ["r1c1", "r1c2"], "doubts": doubts}))
    user.press("Later")
    user.enter(r1c1=8, r1c2=1)
    user.page.click("#r1c1")
    user.press("Settle 2 doubts", "Empty", "3")
    user.page.reload()
    user.wait()
    assert user.hears_of("r1c1") == "r1c1, 8, yours" and user.hears_of("r1c2").startswith("r1c2, 3")


def test_the_first_reply_does_not_start_on_the_doubts_once_the_player_has_picked_a_cell(user):
    doubts = [{"cell": "r1c3", "reason": "clue", "alternatives": [2]}]
    record = sudokulens.read(PUZZLE.encode()).to_dict() | {"doubtful": ["r1c3"], "doubts": doubts}
    user.start(json.dumps(record))
    user.click("All puzzles")
    with user.holding_the_reply():
        user.page.click(".saved-work")
        user.page.click("#r1c1")
    user.press("8")
    assert user.board() == "+8" + PUZZLE[1:]


def test_a_double_tap_is_one_press(user):
    user.start(PUZZLE)
    page = user.page
    touch = page.context.new_cdp_session(page)

    def tap_twice(selector, time):
        # The taps carry their own times, so that a slow machine does not make them two single ones.
        box = page.locator(selector).bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        start = page.evaluate("Date.now() / 1000") + time
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [finger] if kind == "touchStart" else []
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + step / 20}
            )
        page.evaluate("new Promise(requestAnimationFrame)")

    page.dblclick("#r1c1")
    page.dblclick("#notes")
    tap_twice("#keypad button:nth-child(8)", 1)
    expect(page.locator("#r1c1")).to_have_attribute("aria-label", "r1c1, pencil marks 8")
    user.wait()
    page.dblclick("#solve")
    expect(page.get_by_role("dialog")).to_be_visible()
    user.key("Escape")
    page.focus("#solve")
    user.key("Enter", "Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert user.shapes("digit").count() == 0 and user.hears_of("r1c1") == "r1c1, pencil marks 8"


def test_pinching_zooms_and_the_labels_follow(user):
    user.start(PUZZLE)
    page, touch = user.page, user.page.context.new_cdp_session(user.page)
    width = page.locator("#r5c5").bounding_box()["width"]
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": 200 + side * reach, "y": 240, "id": side + 1} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#r1c1")).not_to_be_in_viewport()
    cell, label = (page.locator(each).bounding_box() for each in ("#r5c5", "#column-labels :nth-child(5)"))
    assert cell["width"] > 1.5 * width and abs(cell["x"] - label["x"]) < 4


def test_a_saved_picture_has_what_was_entered_where_it_belongs(user):
    user.open(NEWSPAPER)
    read = sudokulens.read(NEWSPAPER)
    cell = read.givens.digits.index(0)

    def save(label):
        user.press("More", "Save or share a picture")
        with user.page.expect_download() as download:
            user.click(f"Save: {label}")
        user.press("Close")
        assert download.value.suggested_filename.startswith("newspaper.progress.")
        return cv2.imread(str(download.value.path())).astype(int)

    def find_blue(picture):
        rows, columns = np.nonzero(picture[..., 0] - picture[..., 2] > 90)
        return np.array([np.median(columns), np.median(rows)])

    user.enter(**{CLASSIC.name(cell): sudokulens.solve(read).solution.digits[cell]})
    photo, original = save("On the photo"), cv2.imread(str(NEWSPAPER))
    assert photo.shape == original.shape
    assert np.abs(find_blue(photo - original) - read.cells[cell].center).max() < 20
    grid = save("Clean grid")
    assert tuple(find_blue(grid) * 9 // len(grid)) == CLASSIC.position(cell)[::-1]


def test_a_clash_keeps_its_colour_and_its_room_in_the_panel(user):
    user.start(PUZZLE)
    user.enter(r1c1=5)
    # The cursor's tint lies on the rest of the row, and would turn the clashing cells' red to brown.
    tints = user.page.locator('#drawing svg > rect[opacity][y="0"]')
    columns = {int(tint.get_attribute("x")) // 100 + 1 for tint in tints.all()}
    assert columns == set(range(1, 10)) - {1, 3} and not user.message.locator("progress").count()
    user.enter(r1c1=8)
    assert user.message.locator("progress").count() == 1


def test_a_correction_goes_by_the_digit_on_the_paper_whatever_was_played_over_it(user):
    user.open(HALF_FINISHED)
    user.press("More", "Clear my digits", "Fix reading")
    user.page.click("#r1c2")
    assert user.page.inner_text("#actions [aria-pressed=true]") == "Mine"
    user.enter(r1c3=9)
    user.press("Done")
    assert user.hears_of("r1c3") == "r1c3, 9, yours"
    user.enter(r1c3=4)
    user.press("Fix reading", "Mark as a clue", "Done")
    assert user.hears_of("r1c3") == "r1c3, 9, clue"


def test_erasing_a_digit_brings_back_the_marks_that_it_replaced_and_that_still_fit(user):
    user.start(PUZZLE)
    user.press("Fill in candidates")
    filled = user.notes()
    user.enter(r1c1=8)
    user.press("4", "Erase")
    assert user.notes() == filled
    user.enter(r1c1=8, r1c2=7)
    user.page.click("#r1c1")
    user.press("Erase")
    assert "7" in filled["r1c1"] and user.notes()["r1c1"] == filled["r1c1"].replace("7", "")
    user.press("Erase")
    assert "r1c1" not in user.notes()
