"""The keyboard, what a screen reader is told, and the rules that axe-core can check."""

import os

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import HALF_FINISHED, PUZZLE, ROOT

from .phone import PHONE

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
AUDITS = {"dark": {"runOnly": ["color-contrast"]}, "light": {"rules": {"target-size": {"enabled": True}}}}
LIST_CRAMPED_BUTTONS = """() => [...document.querySelectorAll("#play button")].filter(button => {
  const content = new Range();
  content.selectNodeContents(button);
  const [inner, outer] = [content, button].map(each => each.getBoundingClientRect());
  return inner.width > outer.width || outer.right > innerWidth;
}).map(button => button.id || button.textContent)"""


def test_a_visit_by_keyboard_alone_keeps_its_focus(user):
    page = user.page
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.keyboard.insert_text(PUZZLE)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    user.wait()
    user.key("ArrowRight", "8", "ArrowRight", "Shift+Digit3", "ArrowDown", "End", "Control+z")
    expect(page.locator("#r1c2")).to_be_focused()
    assert user.board() == "+8" + PUZZLE[1:] and user.hears_of("r1c2") == "r1c2, empty"
    user.key("h", "Tab", "Tab", "Tab", "Enter", "Enter", "Enter")
    expect(page.locator("#actions :focus")).to_contain_text("Enter the")
    user.key("Enter", "c")
    user.reads("On track")
    assert user.board().count("+") == 2 and page.locator("#play :focus").count() == 1


def test_a_clash_its_mending_and_clearing_are_each_announced_once(user):
    user.start(PUZZLE)
    user.heard()
    user.enter(r1c4=5)
    assert user.heard() == ["r1c4: 5.", "Clash. Row 1 has more than one 5: r1c3 and r1c4."]
    user.enter(r1c1=8)
    assert user.heard() == ["r1c1: 8."]
    user.enter(r1c4=4)
    assert user.heard() == ["r1c4: 4.", "No clash is left."]
    user.press("More", "Clear my digits")
    assert user.heard() == ["Cleared your digits. Undo brings them back."]


def test_the_key_stands_out_on_a_dim_photo(user, tmp_path):
    cv2.imwrite(str(tmp_path / "dim.png"), cv2.imread(str(HALF_FINISHED)) // 2)
    user.open(tmp_path / "dim.png")
    user.press("Check")
    swatch = cv2.imdecode(np.frombuffer(user.page.locator("#key svg").first.screenshot(), np.uint8), 0)
    across_the_middle = swatch[len(swatch) // 2, 1:-1]
    assert np.ptp(across_the_middle) > 100


def test_axe_finds_no_violation(user):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed; run `npm ci`")
    page = user.page
    page.evaluate(AXE.read_text("utf-8") + ";0")

    def audit():
        for scheme, options in AUDITS.items():
            page.emulate_media(color_scheme=scheme)
            violations = page.evaluate(
                """async options => (await axe.run({resultTypes: ["violations"], ...options})).violations
                     .map(({id, nodes}) => [id, ...nodes.map(node => node.target + node.failureSummary)])""",
                options,
            )
            assert violations == [], scheme

    user.open(HALF_FINISHED)
    user.press("Check")
    audit()
    page.click("#r6c4")
    user.press("Fix reading")
    audit()
    user.press("Erase", "Hint", "Hint", "Hint", "Hint")
    audit()
    user.click("All puzzles")
    expect(page.locator(".saved-work")).to_be_visible()
    audit()
    # Every dialog is opened in place, so that one pass takes them all in.
    page.evaluate(
        "document.querySelectorAll('dialog').forEach(each => { each.style.position = 'static'; each.show(); })"
    )
    audit()


@pytest.mark.parametrize("percent", [150, 200])
def test_large_text_wraps_the_controls_and_leaves_room_for_the_board(user, percent):
    user.open(HALF_FINISHED)
    user.page.evaluate(f"document.documentElement.style.fontSize = '{percent}%'")
    for name in ("Fill in candidates", "Check", "Fix reading"):
        user.press(name)
        assert user.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert user.page.evaluate(LIST_CRAMPED_BUTTONS) == []
        assert user.page.locator("#viewport").bounding_box()["width"] > PHONE["width"] / 2
        assert user.page.locator("#message").bounding_box()["height"] > percent / 2
