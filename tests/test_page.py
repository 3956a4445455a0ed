"""The real page, on the real server, in headless Chromium."""

import subprocess

import cv2
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import sudokulens
from benchmarks.pictures import QUIET_CHROMIUM
from sudokulens.puzzle.layout import CLASSIC

from .support import COMMAND, HALF_FINISHED, MISPRINT, NEWSPAPER, PUZZLE, SOLUTION, UNSOLVABLE, program, puzzle, shot

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address():
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def page(browser, address):
    page, faults = (
        browser.new_page(viewport={"width": 360, "height": 740}, permissions=["clipboard-read", "clipboard-write"]),
        [],
    )
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda request: request.url.startswith((address, "data:", "blob:")) or faults.append(request.url)
    )
    page.goto(address)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()
    assert faults == []


def shown(page):
    return page.locator("#board input").evaluate_all("cells => cells.map(cell => cell.value || '.').join('')")


def press(page, button, words):
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator("#answer")).to_contain_text(words)


def paste(page, text):
    page.evaluate(
        """text => { const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', text);
                     document.dispatchEvent(new ClipboardEvent('paste', {clipboardData})); }""",
        text,
    )
    expect(page.locator("#keep")).to_be_visible()


def test_photo_check_correction_hint_solve_and_save(page):
    truth = sudokulens.check(HALF_FINISHED, reveal="digits")
    (slip,) = truth.mistakes
    page.set_input_files("#file", HALF_FINISHED)
    expect(page.locator("#answer")).to_contain_text("25 of your answers")
    as_read = shown(page)
    press(page, "Check", f"1 mistake: {slip}")
    assert shown(page) == as_read and "wrong" in page.get_attribute(f"#{slip}", "aria-label")

    page.click(f"#{slip}")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("new Set(crop.getContext('2d').getImageData(0, 0, 288, 288).data).size") > 50
    page.get_by_role("button", name=str(truth.solution.digits[CLASSIC.cell_named(slip)]), exact=True).click()
    expect(page.locator("#answer")).to_contain_text("Read 3")
    press(page, "Check", "On track")
    press(page, "Hint", "Hint: r")
    assert shown(page).count(".") == as_read.count(".") - 1
    press(page, "Solve", "Solved")
    assert shown(page) == str(truth.solution)
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.suggested_filename == "half-finished.solved.jpg"
    assert Image.open(download.value.path()).size == Image.open(HALF_FINISHED).size


def test_typing_by_keyboard_alone(page):
    page.focus("#r1c1")
    page.keyboard.press("5")
    for mark in PUZZLE[1:]:
        page.keyboard.press("ArrowRight")
        if mark != ".":
            page.keyboard.press(mark)
    expect(page.locator("#board .clash")).to_have_count(3)
    page.focus("#r1c1")
    page.keyboard.press("Delete")
    expect(page.locator("#board .clash")).to_have_count(0)
    press(page, "Solve", "Solved")
    assert shown(page) == SOLUTION
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == PUZZLE
    page.click("#clear")
    assert shown(page) == "." * 81
    page.click("#undo")
    assert shown(page) == SOLUTION


def test_an_impossible_puzzle(page):
    paste(page, UNSOLVABLE)
    press(page, "Solve", "Not solvable")


def test_several_solutions_and_the_offer_of_one(page):
    paste(page, MISPRINT)
    press(page, "Solve", "several solutions")
    assert shown(page) == MISPRINT
    press(page, "Show one solution", "One of the solutions")
    assert "." not in shown(page)


def test_choosing_among_puzzles(page, tmp_path):
    boards = [PUZZLE, puzzle(0)[0]]
    cv2.imwrite(str(tmp_path / "page.png"), shot(*boards, side=1200).photo)
    page.set_input_files("#file", tmp_path / "page.png")
    for index, board in enumerate(boards):
        page.select_option("#grid", str(index + 1))
        expect(page.locator("#progress")).to_be_hidden()
        assert shown(page) == board


def test_a_doubtful_cell_is_marked_and_can_be_confirmed(page, tmp_path):
    result = sudokulens.read(NEWSPAPER)
    cell = result.givens.digits.index(0)
    covered = cv2.circle(
        cv2.imread(str(NEWSPAPER)), tuple(map(round, result.cells[cell].center)), 45, (120, 150, 200), -1
    )
    cv2.imwrite(str(tmp_path / "thumb.png"), covered)
    page.set_input_files("#file", tmp_path / "thumb.png")
    marked = page.locator(f".doubtful #{CLASSIC.name(cell)}")
    marked.press("Enter")
    page.get_by_role("button", name="Confirm").click()
    expect(marked).to_have_count(0)


def test_the_old_puzzle_cannot_be_solved_while_a_new_photo_is_on_its_way(page):
    paste(page, PUZZLE)
    held = []
    page.route("**/api/read*", lambda route: held.append(route))
    page.set_input_files("#file", NEWSPAPER)
    expect(page.locator("#progress")).to_be_visible()
    page.click("#solve", force=True)
    held[0].continue_()
    expect(page.locator("#file-name")).to_have_text(NEWSPAPER.name)
    assert "." in shown(page)


def test_a_bad_file_loses_nothing_and_its_name_stays_text(page):
    paste(page, PUZZLE)
    page.set_input_files("#file", {"name": "<img src=x>.jpg", "mimeType": "image/jpeg", "buffer": b"Dear editor"})
    expect(page.get_by_role("alert")).to_contain_text("<img src=x>.jpg: This is neither a picture")
    assert shown(page) == PUZZLE
