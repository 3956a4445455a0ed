"""All puzzles can be saved to a file and restored, and the page says when that is what protects them."""

import json

from playwright.sync_api import expect

from tests.support import PUZZLE, puzzle

from .test_keeping import VERSION_1, store


def save_all(user):
    with user.page.expect_download() as started:
        user.click("Save all to a file")
    return started.value.path().read_bytes()


def restore(user, content, told, chooser="#backup"):
    user.page.set_input_files(chooser, {"name": "saved.jsonl", "mimeType": "text/plain", "buffer": content})
    expect(user.page.locator("#home-news, #home-error").filter(has_text=told)).to_be_visible()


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


def test_restoring_never_loses_a_move(user):
    user.start(PUZZLE)
    user.enter(r1c1=8)
    user.click("All puzzles")
    content = save_all(user)
    user.page.click(".saved-work")
    user.enter(r1c2=3)
    user.click("All puzzles")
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
