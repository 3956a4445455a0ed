"""Large, overlapping and lettered puzzles on the page."""

import json

import pytest
from playwright.sync_api import expect

import sudokulens
from benchmarks.clients import write_request
from sudokulens import Layout
from sudokulens.formats.record import parse_record, write_layout
from sudokulens.page.game.replies import reply_to
from sudokulens.puzzle.figures import FIGURES
from tests.large import list_empty, load_puzzle
from tests.support import outside_data

from .phone import PHONE

SIXTEEN = "16 \N{MULTIPLICATION SIGN} 16"


def start(user, name):
    board, solution = load_puzzle(name)
    user.start(sudokulens.read(board).export("json"))
    return board, solution


def test_a_16x16_is_played_with_two_figures_to_a_number(user):
    board, solution = start(user, "16x16")
    layout, page = board.layout, user.page
    twelve, one = (layout.name(list_empty(board, solution, digit)[-1]) for digit in (12, 1))
    assert page.locator("#keypad button").all_inner_texts() == list(layout.symbols)
    assert min(page.locator("#keypad button").first.bounding_box()[side] for side in ("width", "height")) > 40
    user.sees_everything()

    page.click(f"#{twelve}")
    for key in ("Shift+Digit1", "Shift+Digit6", "Shift+Digit2", "Shift+Digit1", "Enter"):
        page.keyboard.press(key)
    assert user.hears_of(twelve) == f"{twelve}, pencil marks 1 2 16"
    user.type("13")
    page.click(f"#{one}")
    page.keyboard.press("1")
    user.press("Check")
    assert user.marked("wrong") == [twelve] and user.hears_of(one) == f"{one}, 1, yours"
    user.press("Undo", "Undo")
    page.reload()
    user.wait()
    assert user.hears_of(twelve) == f"{twelve}, pencil marks 1 2 16"
    user.press("12", f"Check {twelve}")
    user.reads(f"{twelve} is right")


@pytest.mark.parametrize("screen", [PHONE, {"width": 360, "height": 640}], ids=["phone", "small"])
def test_the_guidance_for_a_doubt_or_a_correction_is_in_view_above_two_rows_of_keys(user, screen):
    page = user.page
    page.set_viewport_size(screen)
    user.open(outside_data("photos/eval/large/felsenhower-16x16-hex-solved.png"))
    user.reads("Is r8c13 a clue")
    assert page.locator("#read-all").is_hidden()
    user.sees_everything()
    user.press("Later", "More", "Fix a misreading")
    board = page.locator("#viewport").bounding_box()
    user.press("Erase")
    user.reads("Say whose it is")
    assert page.locator("#read-all").is_hidden() and page.locator("#viewport").bounding_box() == board
    user.sees_everything()


def test_both_rows_of_keys_stay_on_the_smallest_phone_when_a_message_takes_room(user):
    user.page.set_viewport_size({"width": 320, "height": 568})
    start(user, "16x16")
    user.sees_everything()
    user.press("Hint")
    user.sees_everything()


def test_a_wordokus_letters_are_entries_and_its_commands_need_alt(user):
    board, solution = start(user, "wordoku")
    user.page.click("#r1c1")
    user.key("Shift+A", "Shift+W")
    assert user.hears_of("r1c1") == "r1c1, pencil marks A W"
    user.key("h", "c")
    user.reads("This puzzle has no C. For its command, hold Alt.")
    user.key("Alt+c")
    assert user.hears_of("r1c1") == "r1c1, H, yours, wrong"
    user.key("Delete", *["Alt+h"] * 4)
    name = user.cursor()
    letter = board.layout.symbol(solution[board.layout.cell_named(name)])
    user.press(f"Enter the {letter}")
    assert user.hears_of(name) == f"{name}, {letter}, yours"


def test_a_figure_is_its_own_map_and_an_answer_brings_its_cells_into_view(user):
    board, solution = start(user, "samurai")
    page, cell = user.page, list_empty(board, solution)[-1]
    name = board.layout.name(cell)
    assert [label[0] for label in user.labels()] == list(board.layout.names(board.layout.cells))
    page.click(f"#{name}")
    assert page.locator(f"#{name}").bounding_box()["width"] > 38
    for corner in ("#r13c13", "#r21c21"):
        expect(page.locator(corner)).to_be_in_viewport(ratio=0.95)
    user.key(str(solution[cell] % 9 + 1), "PageUp", "Home", *["ArrowLeft"] * 11)
    assert user.cursor() == "r1c8"
    expect(page.locator(f"#{name}")).not_to_be_in_viewport()
    user.press("Check")
    expect(user.shapes("ring")).to_be_in_viewport(ratio=0.99)
    assert user.marked("wrong") == [name] and page.locator(f"#{name}").bounding_box()["width"] > 28
    user.key("Shift+Digit1")
    expect(page.locator("#r1c8")).to_be_in_viewport(ratio=0.95)


def test_hexadecimal_clues_are_typed_with_a_zero_and_other_letters_must_be_enough(user):
    page = user.page
    user.click("Type it in")
    page.select_option("#alphabet", "other")
    page.fill("#letters", "sudoku")
    user.click(SIXTEEN)
    expect(page.locator("#letters-error")).to_contain_text("needs 16 letters from A to Z, and you have typed 5")
    page.select_option("#alphabet", "from-zero")
    user.press(SIXTEEN)
    user.type("0 f.1a")
    assert [label[1] for label in user.labels()[:7]] == ["0", "empty", "F", "empty", "1", "A", "empty"]
    assert user.stored()["works"][0]["acts"][-1]["record"]["givens"].startswith("1.G.2B.")


def test_clues_are_kept_while_a_figure_has_too_few_to_be_searched():
    layout = Layout(origins=FIGURES["samurai"])
    blank = {"record": write_layout(layout) | {"givens": "." * len(layout.cells)}, "evidence": None}
    request = write_request(blank, ["r1c1=5:given"]) | {"rules": ["diagonal", "windoku"], "is_typing": True}
    reply = reply_to(request)
    kept = parse_record(reply["record"]).board
    assert (reply["puzzle"], kept.digits[0], kept.layout.rules) == ("unknown", 5, ("diagonal", "windoku"))
    clashing = reply_to(request | {"corrections": ["r1c1=5:given", "r9c9=5:given"]})
    assert "diagonal" in clashing["clashes"][0] and clashing.keys() == reply.keys()


def test_the_page_and_python_agree_on_every_figures_peers_and_names(user):
    layouts = [Layout(origins=origins, diagonal=True, windoku=True) for origins in FIGURES.values()]
    layouts += [Layout(16, (4, 4), windoku=True), Layout(12, (4, 3)), Layout(6, (2, 3), origins=((0, 0), (2, 3)))]
    described = user.page.evaluate(
        """async records => {
             const {getLayout} = await import("./static/layout.js");
             const {getFigure} = await import("./static/figure.js");
             return JSON.stringify(records.map(record => getLayout(record, getFigure(record))));
           }""",
        list(map(write_layout, layouts)),
    )
    for layout, found in zip(layouts, json.loads(described), strict=True):
        assert list(map(frozenset, found["peers"])) == list(layout.peers) and found["name"].startswith(str(layout))
        if layout.is_figure:
            assert [found["groups"][0][0], found["groups"][-1][0]] == [layout.grid_names[0], layout.grid_names[-1]]
