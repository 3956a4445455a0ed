"""Changing a puzzle's kind, and drawing its cages and regions."""

import json

from playwright.sync_api import expect

from tests.support import ROOT

from .test_typing import FOUR, SMALL, start_typing

KILLER = ROOT / "sample_images" / "killer.jpg"
REGIONS = (["r1c1", "r1c2", "r1c3", "r2c2"], ["r1c4", "r2c3", "r2c4", "r3c4"], ["r2c1", "r3c1", "r3c2", "r4c1"])


def tick(user, *rules, untick=()):
    for rule in (*rules, *untick):
        user.page.get_by_role("checkbox", name=rule).set_checked(rule in rules)
    user.press("Use these")


def draw(user, cells, keys):
    for cell in cells:
        user.page.click(f"#{cell}")
    user.page.keyboard.type(keys)


def drag_along_row(user, row):
    user.page.hover(f"#r{row}c1")
    user.page.mouse.down()
    for column in (2, 3, 4):
        user.page.hover(f"#r{row}c{column}")
    user.page.mouse.up()


def test_a_killer_jigsaw_is_drawn_on_an_empty_grid_and_a_wrong_total_is_named(user):
    start_typing(user, FOUR)
    user.press("Rules")
    tick(user, "Jigsaw", "Killer")
    draw(user, REGIONS[0], "1")
    user.press("Done")
    user.reads("Every region needs 4 cells")
    user.page.reload()
    user.wait()
    draw(user, REGIONS[1], "2")
    draw(user, REGIONS[2], "3")
    user.reads("Every region has its 4 cells")

    user.press("Done")
    for row in (1, 2):
        drag_along_row(user, row)
        user.press("1", "0")
    draw(user, ["r3c1"], "")
    user.key(*["Shift+ArrowRight"] * 3, "1", "0", "ArrowDown", "Space", "4")
    draw(user, ["r4c1", "r4c2", "r4c3"], "9")
    user.press("Undo")
    draw(user, ["r4c1", "r4c2", "r4c3"], "7")
    user.reads("The sums total 41, but a full grid makes 40")
    user.sees_everything()
    user.press("Done", "Check")
    user.reads("sums total 41, but a full grid makes 40")

    user.press("Redraw")
    draw(user, ["r4c2"], "6")
    user.press("Done", "Check")
    user.reads("On track")
    assert user.marked("the 6 cage at r4c1") == ["r4c1", "r4c2", "r4c3"]
    assert user.marked("region 3") == REGIONS[2]
    user.press("Undo", "Undo")
    expect(user.page.locator("#rules-used")).to_have_text("4x4 classic")


def test_a_photo_changes_its_kind_and_a_ring_keeps_off_a_sum(user):
    truth = json.loads(KILLER.with_suffix(".json").read_text("utf-8"))
    cage = next(cage for cage in truth["cages"] if "r1c1" in cage["cells"])
    user.open(KILLER)
    clues, rules = user.board(), user.page.locator("#rules-used")
    user.press("More", "Change the rules")
    tick(user, untick=["Killer"])
    expect(rules).to_have_text("9x9 classic")
    user.press("More", "Change the rules")
    tick(user, "Killer")
    expect(rules).to_have_text("9x9 killer")
    user.press("Fix reading")
    user.page.click("#r1c1")
    user.reads(f"r1c1 is taken as empty, in a cage of {cage['sum']}.")
    user.press("Done")

    user.press("More", "Redraw cages or regions")
    draw(user, ["r1c1"], str(cage["sum"] + 1))
    user.press("Done")
    user.reads("sums total 406")
    user.press("More", "Redraw cages or regions")
    draw(user, ["r1c1"], str(cage["sum"]))
    user.press("Done")
    assert user.board() == clues
    user.enter(r1c1=9)
    user.press("Check")
    assert user.marked("wrong") == ["r1c1"]
    is_painted = """point => { const clip = document.querySelector("#no-sums path");
                               clip.setAttribute("fill-rule", clip.getAttribute("clip-rule"));
                               return clip.isPointInFill(new DOMPoint(...point)); }"""
    assert user.page.locator("[clip-path] [data-shape=ring]").count() == 1
    assert [user.page.evaluate(is_painted, point) for point in ([20, 20], [80, 80])] == [False, True]


def test_a_wall_that_spoils_a_jigsaw_is_named_and_its_regions_stay(user):
    user.open(KILLER.with_name("jigsaw.jpg"))
    user.page.click("#r2c2")
    user.press("Fix reading", "Walls")
    user.page.get_by_label("Right").uncheck()
    user.press("Correct", "Done")
    user.reads("Look again at r2c2 and r2c3, which you corrected")
    expect(user.page.locator("#rules-used")).to_have_text("9x9 jigsaw")


def test_a_region_or_a_cage_with_a_stray_cell_is_named_while_it_is_drawn(user):
    start_typing(user, FOUR)
    user.press("Rules")
    tick(user, "Jigsaw", "Killer")
    draw(user, ["r1c1", "r1c2", "r4c4"], "2")
    assert "touch" not in user.message.inner_text()
    draw(user, ["r1c3"], "2")
    user.reads("The cells of region 2 do not all touch.")
    user.press("Cages")
    draw(user, ["r1c1", "r2c1"], "3\n")
    assert "touch" not in user.message.inner_text()
    draw(user, ["r1c2", "r3c3"], "4\n")
    user.reads("The cells of the 4 cage at r1c2 do not all touch.")
    user.sees_everything()


def test_a_drawing_that_is_refused_comes_back_to_be_mended(user):
    start_typing(user, FOUR)
    user.press("Rules")
    tick(user, "Killer")
    draw(user, ["r1c1", "r1c2"], "3")
    refusal = {"error": {"code": "too_large", "message": "It takes too long."}}
    user.page.route("**/ask", lambda route: route.fulfill(status=413, json=refusal), times=1)
    user.press("Done")
    user.reads("It takes too long.")
    assert user.marked("the 3 cage at r1c1") == ["r1c1", "r1c2"]
    user.press("Done")
    assert [act["rules"] for act in user.stored()["works"][0]["acts"]] == [["killer"]]


def test_done_ends_the_drawing_and_then_the_clues_though_it_stays_in_one_place(user):
    start_typing(user, FOUR, SMALL)
    user.page.click("#r1c2")
    user.press("Mark as mine", "Rules")
    tick(user, "Killer")
    draw(user, ["r1c1", "r1c2"], "3")
    user.press("Done")
    assert "draft" not in user.stored()["works"][0] and user.stage() == "Clues"
    user.press("Done")
    assert user.stage() == "Play"


def test_enter_after_a_sum_ends_the_cage_so_that_the_next_is_drawn_apart(user):
    start_typing(user, FOUR)
    user.press("Rules")
    tick(user, "Killer")
    draw(user, ["r1c1", "r1c2"], "3\n")
    draw(user, ["r1c3", "r1c4"], "7\n")
    assert "the 3 cage at r1c1" in user.hears_of("r1c2") and "the 7 cage at r1c3" in user.hears_of("r1c4")
