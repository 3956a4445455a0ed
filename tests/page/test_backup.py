"""All puzzles can be saved to a file and restored, and the page says when that is what protects them."""

import json

from playwright.sync_api import expect

from tests.support import PUZZLE, ROOT, puzzle

from .test_drawing import draw, tick
from .test_keeping import VERSION_1, store
from .test_typing import FOUR, start_typing

RELEASED = ROOT / "tests" / "released" / "stored-a0d9577.jsonl"
"""A file that 0.4.1 saved, with its pictures reduced. It has every kind of act, and must open for ever."""


def save_all(user):
    with user.page.expect_download() as started:
        user.click("Save all to a file")
    return started.value.path().read_bytes()


def restore(user, content, told, chooser="#backup"):
    user.page.set_input_files(chooser, {"name": "saved.jsonl", "mimeType": "text/plain", "buffer": content})
    expect(user.page.locator("#home-news, #home-error").filter(has_text=told)).to_be_in_viewport()


def test_every_work_and_photo_comes_back_and_a_file_that_is_cut_short_gives_what_it_has(user):
    store(user, json.loads(VERSION_1.read_text("utf-8")))
    user.start(puzzle(1)[0])
    user.click("All puzzles")
    before, content = user.stored(), save_all(user)
    count = len(before["works"])
    user.click("Forget all")
    user.click("Forget")
    expect(user.page.locator("#saved")).to_be_hidden()

    restore(user, content[:-20], "cut short, and lacks 1 puzzle")
    assert len(user.stored()["works"]) == count - 1
    restore(user, content, f"Restored 1 puzzle. You had {count - 1} already.", chooser="#file")
    expect(user.page.locator(".saved-work")).to_have_count(count)
    assert user.stored() == before and before["sources"]


def test_the_works_in_a_file_that_a_release_saved_open_whole(user):
    def go_to(name):
        user.page.click(f".saved-work:has-text('{name}')")
        user.wait()

    restore(user, RELEASED.read_bytes(), "Restored 4 puzzles.")
    go_to("Joined")
    expected = ["r1c2, 8, yours", "r1c3, 9, yours", "r1c4, 4, clue", "r1c9, empty", "r6c4, 1, yours, wrong"]
    assert [user.hears_of(label[:4]) for label in expected] == expected
    assert user.page.locator("#paper").is_visible()
    user.press("Redo")
    assert user.hears_of("r1c9") == "r1c9, 3, yours"

    user.click("All puzzles")
    go_to("Hinted")
    applied = {"r8c9": "123479", "r9c8": "127", "r9c9": "12479"}
    user.press("Fill in candidates")
    assert applied.items() <= user.notes().items()

    user.click("All puzzles")
    go_to("Drawn")
    assert user.marked("the 7 cage at r4c3") == ["r4c3", "r4c4"]
    user.press("Undo")
    assert user.marked("the 7 cage at r4c3") == [] and user.marked("the 3 cage at r1c1") == ["r1c1", "r1c2"]

    user.click("All puzzles")
    go_to("Typed")
    assert user.board().startswith("16.10.") and (user.stage(), user.cursor()) == ("Clues", "r1c4")


def test_restoring_never_loses_a_move(user):
    user.start(PUZZLE)
    user.enter(r1c1=8)
    user.click("All puzzles")
    content = save_all(user)
    user.page.click(".saved-work")
    user.enter(r1c2=3)
    user.click("All puzzles")
    # The button that restores is below the list of puzzles, which may be longer than the screen.
    user.page.evaluate("() => { saved.style.height = '200vh'; }")
    user.page.locator("#restore").scroll_into_view_if_needed()
    restore(user, content, "You had 1 already")

    user.page.click(".saved-work")
    user.wait()
    user.key("Control+z", "Control+z")
    user.enter(r9c9=5)
    user.click("All puzzles")
    restore(user, content, "Restored 1 puzzle")
    restore(user, content, "You had 1 already")
    moves = {work["name"]: [list(act["cells"]) for act in work["acts"]] for work in user.stored()["works"]}
    assert moves == {"Pasted puzzle": [["r9c9"]], "Pasted puzzle (restored)": [["r1c1"]]}


def leave_and_save(user):
    user.click("All puzzles")
    return save_all(user)


def reopen(user):
    user.page.click(".saved-work")
    user.wait()


def count_acts_in_force(user):
    return {work["name"]: work["done"] for work in user.stored()["works"]}


def test_a_backup_whose_moves_were_undone_takes_none_off_the_board(user):
    user.start(PUZZLE)
    user.enter(r1c1=8, r1c2=3)
    user.press("Undo", "Undo")
    content = leave_and_save(user)
    reopen(user)
    user.enter(r1c1=8)
    user.click("All puzzles")
    restore(user, content, "Restored 1 puzzle")
    assert count_acts_in_force(user) == {"Pasted puzzle": 1, "Pasted puzzle (restored)": 0}


def test_a_backup_brings_back_moves_that_were_undone_since_and_leaves_a_new_name(user):
    user.start(PUZZLE)
    user.enter(r1c1=8, r1c2=3)
    content = leave_and_save(user)
    reopen(user)
    user.press("Undo", "Undo")
    user.click("More")
    user.click("Rename")
    user.page.keyboard.type("Monday")
    user.key("Enter")
    user.click("All puzzles")
    restore(user, content, "Restored 1 puzzle")
    assert count_acts_in_force(user) == {"Monday": 2}


def test_a_newer_backup_does_not_replace_cages_that_are_being_drawn(user):
    start_typing(user, FOUR)
    user.press("Rules")
    tick(user, "Killer")
    draw(user, ["r1c1", "r1c2"], "3")
    heading, line = leave_and_save(user).splitlines()
    other = json.loads(line)["work"]
    other["savedAt"] += 1
    other["draft"]["shapes"][-1]["cages"][0]["sum"] = 4
    restore(user, b"\n".join([heading, json.dumps({"work": other}).encode()]), "Restored 1 puzzle")
    sums = {work["name"]: work["draft"]["shapes"][-1]["cages"][0]["sum"] for work in user.stored()["works"]}
    assert sums == {other["name"]: 3, f"{other['name']} (restored)": 4}


def test_another_file_or_a_damaged_work_is_not_stored(user):
    restore(user, PUZZLE.encode(), "did not make this file")
    work = {"id": "a", "name": "A", "version": 1, "savedAt": 1, "acts": [], "done": 0, "record": {"size": 9}}
    lines = [{"format": "sudokulens puzzles", "works": 1}, {"work": work}]
    restore(user, "\r\n".join(map(json.dumps, lines)).encode("utf-8-sig"), "Restored 0 puzzles. The file is damaged")
    assert user.stored()["works"] == []


def test_the_browser_is_asked_to_keep_the_work_and_the_user_is_warned_until_it_agrees(user):
    user.page.evaluate(
        """() => { window.requests = 0;
                   navigator.storage.persist = async () => void requests++;
                   navigator.storage.persisted = async () => window.agrees === true; }"""
    )
    warning = user.page.locator("#unprotected")
    expect(warning).to_be_hidden()
    user.start(PUZZLE)
    user.enter(r1c1=8)
    user.click("All puzzles")
    expect(warning).to_be_visible()
    assert user.page.evaluate("(window.agrees = true) && requests") == 1
    user.page.click(".saved-work")
    user.click("All puzzles")
    expect(user.page.locator("#home")).to_be_visible()
    expect(warning).to_be_hidden()
