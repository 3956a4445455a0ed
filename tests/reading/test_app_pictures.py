"""Screenshots in the usual styles of apps, which are drawn here and not by the generator that training uses."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
import pytest

import sudokulens
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.search import detect_grids
from sudokulens.reading.recognition.builtin import BuiltinReader
from sudokulens.reading.recognition.cells import recognize_cells
from sudokulens.reading.recognition.styles import add_styles
from tests.support import PUZZLE, SOLUTION

SIDE, BORDER = 72, 30
WHITE, BLACK, BLUE, NIGHT, AMBER = (255, 255, 255), (20, 20, 20), (200, 100, 30), (40, 32, 28), (120, 215, 250)


class Look(NamedTuple):
    ground: tuple[int, int, int]
    ink: tuple[int, int, int]
    stroke: int = 2


THEMES = {
    "colour": (Look(WHITE, BLACK), Look(WHITE, BLUE)),
    "weight": (Look(WHITE, BLACK, 3), Look(WHITE, BLACK, 1)),
    "shade": (Look((225, 225, 225), BLACK), Look(WHITE, BLACK)),
    "dark": (Look(NIGHT, (235, 235, 235)), Look(NIGHT, (250, 180, 110))),
}


def rule_lines(picture):
    for line in range(10):
        at, end, width = BORDER + line * SIDE, BORDER + 9 * SIDE, 1 if line % 3 else 3
        cv2.line(picture, (at, BORDER), (at, end), (130, 130, 130), width)
        cv2.line(picture, (BORDER, at), (end, at), (130, 130, 130), width)


def draw_game(theme, entries, chosen):
    """The chosen cell's peers are highlighted, over whatever shade they have."""
    of_clues, of_entries = THEMES[theme]
    picture = np.full((9 * SIDE + 2 * BORDER,) * 2 + (3,), of_entries.ground, np.uint8)
    for cell, (given, entry) in enumerate(zip(PUZZLE, entries, strict=True)):
        look, digit = (of_entries, entry) if given == "." else (of_clues, given)
        x, y = BORDER + SIDE * (cell % 9), BORDER + SIDE * (cell // 9)
        glow = 0.5 if cell == chosen else 0.2 * (cell in CLASSIC.peers[chosen])
        picture[y : y + SIDE, x : x + SIDE] = np.multiply(look.ground, 1 - glow) + np.multiply(AMBER, glow)
        if digit != ".":
            cv2.putText(
                picture, digit, (x + 21, y + 52), cv2.FONT_HERSHEY_SIMPLEX, 1.5, look.ink, look.stroke, cv2.LINE_AA
            )
    rule_lines(picture)
    return cv2.imencode(".jpg", picture)[1].tobytes()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("rows_filled", [2, 8])
def test_entries_are_told_from_clues_under_a_highlight_and_a_slip_is_named(theme, rows_filled):
    # With eight rows filled, every blank cell is highlighted, so none shows the plain ground.
    blanks = [cell for cell, given in enumerate(PUZZLE) if given == "."]
    entries = [SOLUTION[cell] if cell in blanks and cell < 9 * rows_filled else "." for cell in CLASSIC.cells]
    entries[blanks[0]] = str(int(SOLUTION[blanks[0]]) % 9 + 1)
    result = sudokulens.check(draw_game(theme, entries, chosen=blanks[-1]))
    assert (str(result.givens), str(result.entries)) == (PUZZLE, "".join(entries))
    assert (result.mistakes, result.doubtful) == ((CLASSIC.name(blanks[0]),), ())


def test_a_misread_clue_that_clashes_is_no_sign_that_the_player_has_begun():
    picture = cv2.imdecode(np.frombuffer(draw_game("dark", "." * 81, chosen=40), np.uint8), cv2.IMREAD_COLOR)
    first = recognize_cells(picture, detect_grids(picture).meshes[0], BuiltinReader())
    cell, neighbour = [cell for cell in CLASSIC.rows[0].cells if PUZZLE[cell] != "."][:2]
    digits = first.evidence.digits.copy()
    digits[cell] = digits[neighbour]
    misread = add_styles(replace(first.evidence, digits=digits), picture, first.mesh)
    assert misread.style_meanings[-1] > 0.5


@pytest.mark.parametrize("digit", "3689")
@pytest.mark.parametrize("is_dark", [False, True])
def test_a_small_digit_that_is_reversed_on_a_disc_is_read_with_certainty(digit, is_dark):
    ground, ink, disc = (NIGHT, WHITE, AMBER) if is_dark else (WHITE, BLACK, (95, 105, 0))
    picture = np.full((9 * SIDE + 2 * BORDER,) * 2 + (3,), ground, np.uint8)
    for cell in (cell for cell in CLASSIC.cells if PUZZLE[cell] != "."):
        x, y = BORDER + SIDE * (cell % 9) + SIDE // 2, BORDER + SIDE * (cell // 9) + SIDE // 2
        if PUZZLE[cell] == digit:
            cv2.circle(picture, (x, y), 29, disc, -1, cv2.LINE_AA)
        colour = ground if PUZZLE[cell] == digit else ink
        cv2.putText(picture, PUZZLE[cell], (x - 8, y + 8), cv2.FONT_HERSHEY_SIMPLEX, 0.8, colour, 1, cv2.LINE_AA)
    rule_lines(picture)
    evidence = recognize_cells(picture, detect_grids(picture).meshes[0], BuiltinReader()).evidence
    on_discs = [cell for cell in CLASSIC.cells if PUZZLE[cell] == digit]
    assert (evidence.written * evidence.digits[:, int(digit) - 1])[on_discs].min() > 0.95
