"""A pencil mark that may be on the paper, too faint to be read, is never said to be left out."""

import json

import pytest
from playwright.sync_api import expect

import sudokulens
from benchmarks.clients import write_request
from sudokulens.page.game.replies import reply_to
from tests.support import PUZZLE

from .asking import words

RECORD = sudokulens.read(PUZZLE.encode()).to_dict() | {"notes": {"r1c2": "78"}, "faint_notes": {"r1c2": "3"}}
"""The right digit of r1c2 is the faint 3, and that of r1c1 is 8."""
SPARED, BLAMED = "too faint to be judged", "leave out the right digit in r1c2"


def check_marks(user):
    user.press("More", "Check with pencil marks")
    return user.message.inner_text()


def toggle_marks(user, *digits):
    user.page.click("#r1c2")
    user.press("Notes", *digits, "Notes")


def test_a_faint_mark_outlasts_changes_to_the_other_marks_of_its_cell(user):
    user.start(json.dumps(RECORD))
    user.enter(r1c1=8)
    assert user.notes() == {"r1c2": "7"} and SPARED in check_marks(user)
    user.enter(r1c1=7)
    user.press("Erase")
    toggle_marks(user, "2")
    user.enter(r1c2=1)
    user.press("Erase")
    user.page.reload()
    user.wait()
    assert user.notes() == {"r1c2": "27"} and SPARED in check_marks(user)


@pytest.mark.parametrize(
    ("tools", "digits"), [((), "33"), (("Erase",), "7"), (("Fill in candidates",), "3")], ids=["mark", "erase", "fill"]
)
def test_a_faint_mark_that_the_player_has_taken_away_is_missed(user, tools, digits):
    user.start(json.dumps(RECORD))
    user.page.click("#r1c2")
    user.press(*tools)
    toggle_marks(user, *digits)
    assert BLAMED in check_marks(user)


@pytest.mark.parametrize("is_offline", [False, True], ids=["online", "offline"])
def test_a_copied_record_keeps_the_faint_marks(user, is_offline):
    user.start(json.dumps(RECORD))
    user.enter(r1c1=8)
    user.page.context.set_offline(is_offline)
    user.press("More", "Copy the puzzle")
    expect(user.page.locator("#copy")).to_have_attribute("aria-busy", "false")
    user.page.select_option("#format", "json")
    assert json.loads(user.page.input_value("#copy-text"))["faint_notes"] == {"r1c2": "3"}


def test_a_drawn_layout_keeps_the_faint_marks():
    cages = [{"sum": 11, "cells": ["r1c1", "r1c2"]}]
    drawn = {"rules": ["killer"], "box": [3, 3], "regions": None, "cages": cages, "after": 0, "rules_before": None}
    request = write_request({"record": RECORD, "evidence": None}, ask="check", notes=True)
    assert SPARED in words(reply_to(request | {"drawn": drawn, "rules": ["killer"]}))
