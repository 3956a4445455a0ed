"""What is played between a correction and Python's reply to it, which alone tells what the correction has done."""

import pytest

from .test_drawing import KILLER

CELL, CAGE_MATE, PEER = "r3c8", "r4c8", "r3c2"
"""The first two make a cage of 17."""


def correct_the_sum(user, total):
    """Correct the cage's sum. Like the two functions below, this does not wait for the reply."""
    user.click("Fix reading")
    user.page.click(f"#{CELL}")
    user.click("Cage")
    user.page.fill("#sum", str(total))
    user.click("Correct")
    user.click("Done")


def move_a_wall(user):
    user.click("Fix reading")
    user.page.click(f"#{CELL}")
    user.click("Cage")
    user.page.get_by_label("Below").click()
    user.click("Correct")
    user.click("Done")


def play(user, cell, *buttons):
    user.page.click(f"#{cell}")
    for name in buttons:
        user.click(name)


@pytest.fixture
def misled(user):
    """A user whose cage was taken for one of 5 when they filled in the candidates."""
    user.open(KILLER)
    correct_the_sum(user, 5)
    user.wait()
    user.press("Fill in candidates")
    assert not set("89") & set(user.notes()[CELL])
    return user


def test_a_mark_made_before_the_reply_stands_beside_those_that_come_back_through_undo_and_redo(misled):
    before = set(misled.notes()[CELL])
    with misled.holding_the_reply():
        correct_the_sum(misled, 17)
        play(misled, CELL, "Notes", "7", min(before))
    wanted = before - {min(before)} | set("789")
    assert set(misled.notes()[CELL]) == wanted
    misled.page.reload()
    misled.wait()
    misled.press("Undo", "Undo")
    assert set(misled.notes()[CELL]) == before | set("89")
    misled.press("Redo", "Redo")
    assert set(misled.notes()[CELL]) == wanted


def test_a_digit_played_before_the_reply_hides_a_mark_that_comes_back_until_it_is_erased(misled):
    with misled.holding_the_reply():
        correct_the_sum(misled, 17)
        play(misled, PEER, "8")
    assert set(misled.notes()[CELL]) & set("89") == {"9"}
    misled.press("Erase")
    assert set("89") <= set(misled.notes()[CELL])


def test_a_move_that_was_undone_before_the_reply_loses_no_mark_when_it_is_redone(misled):
    with misled.holding_the_reply():
        correct_the_sum(misled, 17)
        play(misled, CELL, "Notes", "7", "Undo")
    misled.press("Redo")
    assert set("789") <= set(misled.notes()[CELL])


def test_fill_in_before_the_reply_does_not_take_the_players_marks_by_the_old_sum(user):
    user.open(KILLER)
    correct_the_sum(user, 5)
    play(user, CELL, "Notes", "8", "9")
    user.wait()
    with user.holding_the_reply():
        correct_the_sum(user, 17)
        user.click("Fill in candidates")
    assert all(set("89") <= set(user.notes()[cell]) for cell in (CELL, CAGE_MATE))


def test_a_digit_played_and_erased_before_the_reply_gives_back_the_marks_of_the_new_sum(misled):
    with misled.holding_the_reply():
        correct_the_sum(misled, 17)
        play(misled, CELL, "7", "Erase")
    assert set("89") <= set(misled.notes()[CELL])


def test_a_mark_made_without_the_server_stands_beside_those_that_come_back_with_it(misled):
    misled.page.context.set_offline(True)
    correct_the_sum(misled, 17)
    play(misled, CELL, "Notes", "7")
    assert set(misled.notes()[CELL]) & set("789") == {"7"}
    misled.page.context.set_offline(False)
    misled.page.reload()
    misled.wait()
    assert set("789") <= set(misled.notes()[CELL])


def test_a_mark_made_before_the_reply_to_a_wall_leaves_what_it_would_after_it(misled):
    move_a_wall(misled)
    misled.wait()
    play(misled, CELL, "Notes", "7")
    wanted = misled.notes()
    misled.press("Undo", "Undo")
    assert set(wanted[CELL]) - set(misled.notes()[CELL]) > {"7"}
    with misled.holding_the_reply():
        move_a_wall(misled)
        play(misled, CELL, "Notes", "7")
    assert misled.notes() == wanted


def test_a_mark_made_before_a_correction_is_refused_does_not_keep_what_that_had_rubbed_out(misled):
    before = set(misled.notes()[CELL])
    refusal = {"error": {"code": "bad_request", "message": "No."}}
    misled.press("Fix reading")
    misled.page.route("**/ask", lambda route: route.fulfill(status=400, json=refusal), times=1)
    with misled.holding_the_reply():
        play(misled, PEER, min(before), "Done")
        assert min(before) not in misled.notes()[CELL]
        play(misled, CELL, "Notes", "7")
    assert set(misled.notes()[CELL]) == before | {"7"}
