"""A killer's sums stay in view on its photo, and can be compared with what was read."""

import json

from sudokulens.formats.corrections import spell_sum
from sudokulens.puzzle.layout import CLASSIC
from tests.support import outside_data

from .asking import ask, open_one, words
from .test_drawing import KILLER

CAGES = json.loads(KILLER.with_suffix(".json").read_text("utf-8"))["cages"]


def list_drawn_text(user):
    """Return the name of the cell and the text of everything that is written over the photo."""
    drawn = user.page.evaluate(
        """[...document.querySelectorAll("#drawing text")].map(text =>
             [text.getAttribute("y"), text.getAttribute("x"), text.textContent])"""
    )
    return {(f"r{int(float(y) // 100) + 1}c{int(float(x) // 100) + 1}", text) for y, x, text in drawn}


def test_a_photo_tells_which_cells_have_a_printed_sum():
    chances = open_one(KILLER.read_bytes())["photo"]["sum_chances"]
    with_sums = {CLASSIC.name(cell) for cell, chance in enumerate(chances) if chance > 0.5}
    assert with_sums == {min(cage["cells"]) for cage in CAGES}


def test_a_digit_that_covers_a_sum_in_a_cages_last_cell_brings_it_back_there(user):
    user.open(outside_data("photos/eval/killer/brindleoak-spreadsheet.png"))
    user.enter(r2c3=4)
    assert list_drawn_text(user) == {("r2c3", "4"), ("r2c3", "27")}
    user.enter(r1c3=5)
    assert list_drawn_text(user) == {("r2c3", "4"), ("r2c3", "27"), ("r1c3", "5")}
    user.press("Grid")
    assert ("r1c3", "27") in list_drawn_text(user)


def test_fix_reading_shows_each_sum_as_it_was_read_or_corrected(user):
    sums = {min(cage["cells"]): cage["sum"] for cage in CAGES}
    user.open(KILLER)
    user.press("Fix reading")
    assert {(name, str(total)) for name, total in sums.items()} <= list_drawn_text(user)
    user.page.click("#r1c1")
    user.press("Cage")
    user.page.fill("#sum", str(sums["r1c1"] + 1))
    user.press("Correct")
    assert {text for name, text in list_drawn_text(user) if name == "r1c1"} == {str(sums["r1c1"] + 1)}


def test_a_corrected_sum_that_spoils_the_total_is_named():
    (total,) = (cage["sum"] for cage in CAGES if "r1c1" in cage["cells"])
    told = words(ask(open_one(KILLER.read_bytes()), [spell_sum("r1c1", total + 1)]))
    assert "sums total 406" in told and "Look again at r1c1" in told


def test_the_marks_that_a_wrong_sum_kept_from_fill_in_come_back_when_it_is_corrected(user):
    cage = max((cage for cage in CAGES if len(cage["cells"]) == 2), key=lambda cage: cage["sum"])
    cell = min(cage["cells"])

    def correct_the_sum(total):
        user.press("Fix reading")
        user.page.click(f"#{cell}")
        user.press("Cage")
        user.page.fill("#sum", str(total))
        user.press("Correct", "Done")

    user.open(KILLER)
    user.press("Fill in candidates")
    candidates = set(user.notes()[cell])
    correct_the_sum(5)
    user.press("Fill in candidates")
    assert not candidates <= set(user.notes()[cell])
    correct_the_sum(cage["sum"])
    assert candidates <= set(user.notes()[cell])
