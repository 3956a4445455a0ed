"""Work is kept in the browser, through whatever happens to the tab or the network."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import HALF_FINISHED, PUZZLE, ROOT, puzzle

from .user import User

VERSION_1 = ROOT / "tests" / "released" / "stored-c2947fd.json"
"""A browser's database as version 1 left it, with its pictures reduced. It must open for ever, so never renew it."""


def store(user, stored):
    write_to_database(user, stored)
    user.page.reload()


def write_to_database(user, stored):
    user.page.evaluate(
        """async stored => {
             const request = indexedDB.open("sudokulens");
             await new Promise(resolve => { request.onsuccess = resolve; });
             const transaction = request.result.transaction(Object.keys(stored), "readwrite");
             for (const name in stored) for (const value of stored[name]) transaction.objectStore(name).put(value);
             await new Promise(resolve => { transaction.oncomplete = resolve; });
           }""",
        stored,
    )


def test_work_survives_a_reload_back_and_a_closed_tab_until_it_is_forgotten(user_of_new_tab, address):
    user = user_of_new_tab
    user.open(HALF_FINISHED)
    user.enter(r1c2=8)
    user.press("Check")
    labels = user.labels()
    user.page.reload()
    user.wait()
    assert user.labels() == labels and user.marked("wrong")
    user.page.go_back()
    expect(user.page.locator(".saved-work")).to_contain_text("25 to go")

    page = user.page.context.new_page()
    user.page.close()
    page.goto(address)
    page.click(".saved-work")
    user = User(page)
    user.wait()
    expect(page.locator("#paper")).to_be_visible()
    user.press("Undo")
    assert user.hears_of("r1c2") == "r1c2, empty"
    user.press("More", "Forget this puzzle")
    user.click("Forget")
    expect(page.locator("#home")).to_be_visible()
    assert user.stored() == {"works": [], "sources": []}


def test_two_tabs_keep_each_others_moves(user_of_new_tab):
    user = user_of_new_tab
    user.start(PUZZLE)
    other = User(user.page.context.new_page())
    other.page.goto(user.page.url)
    other.wait()
    other.enter(r1c1=8)
    expect(user.page.locator("#r1c1")).to_have_attribute("aria-label", "r1c1, 8, yours")
    user.enter(r1c2=3)
    assert len(user.stored()["works"][0]["acts"]) == 2


def test_a_tab_that_comes_back_from_sleep_does_not_overwrite_what_was_played_meanwhile(user):
    user.start(PUZZLE)
    (work,) = user.stored()["works"]
    move = {"kind": "move", "cells": {"r1c1": {"digit": 8, "notes": ""}}}
    write_to_database(user, {"works": [work | {"acts": [move], "done": 1, "savedAt": work["savedAt"] + 1}]})
    user.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(user.page.locator("#r1c1")).to_have_attribute("aria-label", "r1c1, 8, yours")
    user.enter(r1c2=3)
    assert len(user.stored()["works"][0]["acts"]) == 2


def test_the_solution_can_be_hidden_without_the_server(user):
    user.start(PUZZLE)
    user.press("Solve", "Show solution")
    user.page.context.set_offline(True)
    user.press("Hide solution")
    assert user.shapes("digit").count() == 0


def test_a_correction_during_a_network_cut_is_what_the_next_check_uses(user):
    user.start(PUZZLE)
    user.press("Edit clues")
    user.page.context.set_offline(True)
    user.enter(r1c1=5)
    user.reads("cannot be reached")
    assert user.board() == "5" + PUZZLE[1:]
    user.page.context.set_offline(False)
    user.press("Check")
    user.reads("Row 1 has more than one 5")


def test_while_the_server_is_silent_the_grid_is_whole_and_a_notice_soon_takes_the_verdicts_place(lone_user):
    user, held = lone_user, []
    user.start(PUZZLE)
    user.press("Check")
    user.page.clock.install()
    user.page.route("**/ask", lambda route: held.append(route))
    user.page.click("#r1c1")
    user.click("8")
    user.page.clock.fast_forward(4000)
    expect(user.page.locator("#words h2")).to_have_text("sudokulens has not answered yet.")
    user.click("All puzzles")
    user.page.click(".saved-work")
    user.click("Fill in candidates")
    assert "M300,0L300,100" in user.page.get_attribute('#drawing [data-style="thick"]', "d")
    assert user.board() == "+8" + PUZZLE[1:] and "8" not in user.notes()["r1c2"]
    for route in held:
        route.abort()


def test_a_browser_that_stores_nothing_says_so_and_plays_on(user_of_new_tab):
    user = user_of_new_tab
    user.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    user.page.reload()
    user.start(PUZZLE)
    user.enter(r1c1=8)
    user.reads("cannot store your work")
    assert user.board() == "+8" + PUZZLE[1:]


def test_a_connection_that_the_browser_closes_is_opened_again(user):
    user.page.evaluate(
        """() => { const transact = IDBDatabase.prototype.transaction;
                   IDBDatabase.prototype.transaction = function (...given) {
                     return transact.apply((window.connection = this), given);
                   }; }"""
    )
    user.start(PUZZLE)
    for cell, digit in (("r1c1", 8), ("r1c2", 3)):
        user.page.evaluate("connection.close()")
        user.enter(**{cell: digit})
    expect(user.message).not_to_contain_text("cannot store")
    user.page.reload()
    user.wait()
    assert user.board() == "+8+3" + PUZZLE[2:]


@pytest.mark.parametrize("full", ["works", "sources"])
def test_a_failed_save_is_shown_until_one_succeeds(user, full):
    user.page.evaluate(
        """full => { const put = IDBObjectStore.prototype.put;
                     window.full = full;
                     IDBObjectStore.prototype.put = function (value) {
                       if (this.name === window.full) throw new DOMException("", "QuotaExceededError");
                       return put.call(this, value);
                     }; }""",
        full,
    )
    user.start(PUZZLE)
    user.reads("cannot store your work")
    user.enter(r1c1=8)
    user.press("Check")
    user.reads("cannot store your work")
    user.click("All puzzles")
    expect(user.page.locator(".saved-work")).to_contain_text("Not stored")
    user.page.click(".saved-work")
    user.wait()
    user.page.evaluate("window.full = null")
    user.enter(r1c2=3)
    expect(user.message).not_to_contain_text("cannot store")
    stored = user.stored()
    assert (len(stored["works"][0]["acts"]), len(stored["sources"])) == (2, 1)


def test_work_is_forgotten_even_if_its_last_move_could_not_be_stored(user):
    user.start(PUZZLE)
    user.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full'); }; }")
    user.enter(r1c1=8)
    user.reads("cannot store your work")
    user.press("More", "Forget this puzzle")
    user.click("Forget")
    expect(user.page.locator("#home")).to_be_visible()
    assert user.stored() == {"works": [], "sources": []}


def test_forgetting_one_puzzle_keeps_the_other_photos_even_if_the_works_cannot_be_listed(user):
    stored = json.loads(VERSION_1.read_text("utf-8"))
    store(user, stored)
    user.start(puzzle(1)[0])
    user.page.evaluate("() => { IDBObjectStore.prototype.getAll = () => { throw new Error('unreadable'); }; }")
    user.press("More", "Forget this puzzle")
    user.click("Forget")
    expect(user.page.locator("#home")).to_be_visible()
    user.page.reload()
    assert stored["sources"][0] in user.stored()["sources"]


@pytest.mark.parametrize("has_source", [True, False])
def test_work_of_version_1_opens_whole(user, has_source):
    stored = json.loads(VERSION_1.read_text("utf-8"))
    store(user, stored if has_source else {"works": stored["works"]})
    user.page.click(".saved-work")
    user.wait()
    expected = ["r1c2, 8, clue", "r1c4, 4, yours", "r1c7, pencil marks 3 6", "r1c9, empty", "r6c4, 1, yours, wrong"]
    assert [user.hears_of(label[:4]) for label in expected] == expected
    assert user.page.locator("#paper").is_visible() == has_source
    user.press("Redo")
    assert user.hears_of("r1c9") == "r1c9, 3, yours"
    user.press(*["Undo"] * 5)
    assert user.hears_of("r1c2") == "r1c2, empty"

    user.press(*["Redo"] * 4)
    user.open(HALF_FINISHED)
    user.reads("You have this puzzle already")
    assert [user.hears_of(label[:4]) for label in expected] == expected


def test_the_start_screen_lists_the_latest_ten_works_until_asked_for_all(user):
    (work,) = json.loads(VERSION_1.read_text("utf-8"))["works"]
    store(user, {"works": [work | {"id": str(day), "name": f"Day {day}", "savedAt": day} for day in range(1, 14)]})
    names = user.page.locator(".saved-work strong")
    expect(names).to_have_text([f"Day {day}" for day in range(13, 3, -1)])
    user.click("Show 3 older")
    expect(names).to_have_count(13)
    expect(user.page.locator(":focus")).to_contain_text("Day 3")
    expect(user.page.locator("#show-older")).to_be_hidden()


def test_work_of_a_later_version_is_left_alone(user):
    work = {"version": 2, "id": "later", "name": "From the future", "savedAt": 0}
    store(user, {"works": [work]})
    user.page.click(".saved-work")
    expect(user.page.locator("#home-error")).to_contain_text("Upgrade")
    assert user.stored()["works"] == [work]
