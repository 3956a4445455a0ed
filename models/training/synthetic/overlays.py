"""What an app, or its player, lays over the grid: keypads, dialogs, pointers, chains and markup."""

from itertools import pairwise

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import mix, stamp
from .chance import Chance, Colour
from .content import Labels
from .faces import any_face, printed
from .frame import Frame
from .widgets import BLACK, WHITE, choose_hue, draw_panel, draw_tile, keep_legible, measure_brightness, paint_at

_PHRASES = (
    *("Congratulations!", "You solved it in 12:48", "Mistakes: 2/3", "Game over", "Paused", "New game", "Score 3650"),
    *("Hidden pair", "Only 7 fits in r4c5", "Remove 3 and 8", "There are 2 errors", "Undo", "Hint", "+150", "Level 96"),
    *("Screenshot saved", "Row 6, column 1", "OK      Cancel", "Are you sure?", "Well done", "Try again", "Resume"),
)
_ARROW = ((0, 0), (0, 0.85), (0.2, 0.67), (0.34, 1), (0.47, 0.94), (0.34, 0.62), (0.6, 0.62))
_HAND = (
    *((0.24, 0), (0.36, 0), (0.38, 0.3), (0.76, 0.38), (0.78, 0.72)),
    *((0.66, 1), (0.28, 1), (0, 0.55), (0.07, 0.46), (0.22, 0.58)),
)
"""The outlines of a mouse's pointers, one unit tall."""


def pop_up_keypad(chance: Chance, page: Pixels, frame: Frame, paper: Colour, labels: Labels) -> None:
    """Open a panel of digit keys over the grid. Its digits are not the puzzle's, however well they line up."""
    rows, columns = chance.weighted({(3, 3): 6, (4, 3): 3, (2, 5): 2, (3, 4): 1, (1, 9): 0.7})
    pitch = frame.cell * (chance.uniform(0.55, 1.25) if rows > 1 else chance.uniform(0.5, 0.8))
    padding, centre = frame.cell * chance.uniform(0.05, 0.6), _choose_place(chance, frame)
    shape = draw_panel(columns * pitch + padding, rows * pitch + padding, frame.cell * chance.choice((0, 0.15, 0.5)))
    ground = _lay_panel(chance, page, frame, shape, centre, paper, labels)
    key_colour = mix(ground, choose_hue(chance, 0, 1, chance.random(), chance.uniform(40, 255)), chance.random())
    side = pitch * chance.uniform(0.78, 0.96)
    key = draw_tile(side, side * chance.choice((0, 0.15, 0.5)), rim=chance.choice((0, 0, 1.3)))
    has_keys = chance.happens(0.65)
    ink = keep_legible(
        chance.colour(20, 235, 40), key_colour if has_keys and key[len(key) // 2].mean() > 0.5 else ground
    )
    face, height = any_face(chance, plain=0.8), pitch * chance.uniform(0.35, 0.6)
    for index, symbol in enumerate("123456789X?C"[: rows * columns]):
        row, column = divmod(index, columns)
        x, y = centre[0] + (column - (columns - 1) / 2) * pitch, centre[1] + (row - (rows - 1) / 2) * pitch
        if has_keys:
            paint_at(page, frame, key, key_colour, x, y)
        paint_at(page, frame, printed(face, symbol, height), ink, x, y)


def pop_up_dial(chance: Chance, page: Pixels, frame: Frame, paper: Colour, labels: Labels) -> None:
    """Open a round keypad, with the digits in a circle."""
    radius, centre = frame.cell * chance.uniform(0.9, 1.6), _choose_place(chance, frame)
    side = 2 * radius + frame.cell * 0.85
    ground = _lay_panel(chance, page, frame, draw_tile(side, side / 2), centre, paper, labels)
    face, ink = any_face(chance, plain=0.8), keep_legible(chance.colour(20, 235, 40), ground)
    for digit in range(1, 10):
        angle = 2 * np.pi * (digit - 1) / 9
        x, y = centre[0] + radius * np.sin(angle), centre[1] - radius * np.cos(angle)
        paint_at(page, frame, printed(face, str(digit), radius * 0.32), ink, x, y)


def pop_up_message(chance: Chance, page: Pixels, frame: Frame, paper: Colour, labels: Labels) -> None:
    """Open a dialog of several lines, or a toast or tooltip of one."""
    count, face = chance.choice((1, 1, 1, 2, 3, 4)), any_face(chance, plain=0.8)
    height = frame.cell * chance.scale(0.18, 0.5)
    lines = [printed(face, chance.choice(_PHRASES), height * chance.uniform(0.8, 1.1)) for _ in range(count)]
    leading, padding = height * chance.uniform(1.7, 2.8), frame.cell * chance.scale(0.15, 1.2)
    width = max(line.shape[1] for line in lines) + 2 * padding
    shape = draw_panel(width, count * leading + padding, frame.cell * chance.choice((0, 0.12, 0.4)))
    x, y = _choose_place(chance, frame)
    ground = _lay_panel(chance, page, frame, shape, (x, y), paper, labels)
    ink = keep_legible(chance.colour(20, 235, 30), ground)
    for index, line in enumerate(lines):
        paint_at(page, frame, line, ink, x, y + (index - (count - 1) / 2) * leading)


def float_button(chance: Chance, page: Pixels, frame: Frame, paper: Colour, labels: Labels) -> None:
    """Float a round button, or a screen recorder's bubble, over the grid."""
    side, centre = frame.cell * chance.uniform(0.8, 1.5), _choose_place(chance, frame)
    shape = draw_tile(side, side * chance.choice((0.25, 0.5, 0.5)))
    ground = _lay_panel(chance, page, frame, shape, centre, paper, labels)
    icon = printed(any_face(chance, plain=1), chance.choice("+?x>=O#"), side * 0.4, weight=1)
    paint_at(page, frame, icon, keep_legible(WHITE, ground), *centre)


def point_mouse(chance: Chance, page: Pixels, frame: Frame, paper: Colour, labels: Labels) -> None:
    """Leave a mouse's pointer on the grid. A digit that it only grazes keeps its label."""
    height = frame.cell * chance.scale(0.3, 0.85)
    outline = np.rint((np.array(chance.choice((_ARROW, _ARROW, _HAND))) * height + 3) * 16).astype(np.int32)
    body, edge = np.zeros((2, int(height) + 7, int(height) + 7), np.uint8)
    cv2.fillPoly(body, [outline], (255,), cv2.LINE_AA, shift=4)
    cv2.polylines(edge, [outline], True, (255,), 1 + int(height > 28), cv2.LINE_AA, shift=4)
    centre, colours = _choose_place(chance, frame), chance.sample((WHITE, BLACK), 2)
    for shape, colour in zip((body, edge), colours, strict=True):
        paint_at(page, frame, shape / np.float32(255), colour, *centre)
    covered = frame.layer()
    stamp(covered, body / np.float32(255), *centre)
    _note_cover(frame, covered, labels)


def _choose_place(chance: Chance, frame: Frame) -> tuple[float, float]:
    """Return a point of the layer. Pop-ups are often anchored to a cell."""
    x, y = frame.centre(chance.randrange(frame.count))
    reach = frame.cell * chance.choice((0.1, 0.5, 0.5))
    return x + chance.uniform(-reach, reach), y + chance.uniform(-reach, reach)


def _lay_panel(
    chance: Chance,
    page: Pixels,
    frame: Frame,
    shape: Floats,
    centre: tuple[float, float],
    paper: Colour,
    labels: Labels,
) -> Colour:
    """Lay a panel over the grid, label what it hides, and return its colour."""
    if chance.happens(0.3):  # The rest of the screen is dimmed.
        dimming = chance.uniform(0.1, 0.5)
        page[:] = cv2.convertScaleAbs(page, alpha=1 - dimming)
        paper = mix(paper, BLACK, dimming)
    tinted = choose_hue(chance, 0, 1, chance.uniform(0.1, 0.8), chance.uniform(80, 255))
    colour = chance.weighted({chance.colour(232, 255, 3): 4, chance.colour(25, 100, 6): 3, tinted: 2})
    # A panel of the grid's own colour always has something that sets it off.
    blends_in = abs(measure_brightness(colour) - measure_brightness(paper)) < 20
    if blends_in or chance.happens(0.5):
        reach = round(frame.cell * chance.uniform(0.06, 0.25))
        shadow = cv2.blur(np.pad(shape, reach), (2 * reach, 2 * reach)) * chance.uniform(0.3, 0.7)
        shade = BLACK if measure_brightness(paper) > 50 else (140, 140, 140)
        paint_at(page, frame, shadow, shade, centre[0], centre[1] + reach / 3)
    paint_at(page, frame, shape * (1 if chance.happens(0.8) else chance.uniform(0.85, 0.97)), colour, *centre)
    if chance.happens(0.3):
        rim = shape - cv2.erode(shape, np.ones((5, 5), np.uint8))
        paint_at(page, frame, rim, mix(colour, keep_legible(colour, colour), chance.uniform(0.3, 1)), *centre)
    covered = frame.layer()
    stamp(covered, shape, *centre)
    _note_cover(frame, covered, labels)
    return colour


def _note_cover(frame: Frame, covered: Floats, labels: Labels) -> None:
    labels.hide(frame.measure_cover(covered))
    labels.small = [mark for mark in labels.small if covered[int(mark.y), int(mark.x)] < 0.5]


def draw_chain(chance: Chance, page: Pixels, frame: Frame, labels: Labels) -> None:
    """Join some candidates, or some cells, by a hint's links: solid or dashed, straight or bowed."""
    places = [(mark.x, mark.y) for mark in labels.small] or [frame.centre(cell) for cell in range(frame.count)]
    nodes = [np.array(chance.choice(places))]
    for _ in range(chance.randint(2, 10)):
        # A link mostly runs along a row or a column.
        tried = np.array(chance.choices(places, k=chance.choice((1, 8, 8))))
        nodes.append(tried[np.abs(tried - nodes[-1]).min(axis=1).argmin()])
    layer, width = np.zeros(frame.layer().shape, np.uint8), max(round(frame.cell * chance.scale(0.015, 0.06)), 1)
    bow, has_heads, has_dashes = chance.choice((0, 0, 0.15)), chance.happens(0.6), chance.happens(0.6)
    for index, (start, end) in enumerate(pairwise(nodes)):
        if (length := float(np.linalg.norm(end - start))) < frame.cell / 2:
            continue
        clearance = 0.13 * frame.cell / length
        steps = np.linspace(clearance, 1 - clearance, round(12 * length / frame.cell) + 2)[:, None]
        aside = (end - start)[::-1] * (1, -1) * chance.gauss(0, bow)
        path = start + steps * (end - start) + 2 * steps * (1 - steps) * aside
        strokes = [path[at : at + 2] for at in range(0, len(path) - 1, 3)] if has_dashes and index % 2 else [path]
        cv2.polylines(layer, [np.rint(each).astype(np.int32) for each in strokes], False, (255,), width, cv2.LINE_AA)
        if has_heads:
            back = (path[-2] - path[-1]) / np.linalg.norm(path[-2] - path[-1]) * frame.cell * 0.17
            wing = back[::-1] * (0.4, -0.4)
            head = np.rint(path[-1] + np.array([0 * back, back + wing, back - wing])).astype(np.int32)
            cv2.fillPoly(layer, [head], (255,), cv2.LINE_AA)
    colour = chance.weighted({(30, 30, 230): 2, chance.colour(90, 170, 3): 1, choose_hue(chance, 0, 1, 0.8, 210): 3})
    _lay_strokes(page, frame, layer * np.float32(chance.choice((0.35, 0.6, 1, 1)) / 255), colour, labels)


def mark_up(chance: Chance, page: Pixels, frame: Frame, labels: Labels) -> None:
    """Ring some cells with a finger, as people do to a screenshot before they post it."""
    layer, width = np.zeros(frame.layer().shape, np.uint8), max(round(frame.cell * chance.scale(0.03, 0.1)), 1)
    for _ in range(chance.randint(1, 4)):
        angles = chance.uniform(0, 2 * np.pi) + np.linspace(0, chance.uniform(5.8, 7), 40)
        radii = np.array(chance.choice(((0.5, 0.5), (0.5, 0.5), (1.5, 0.6), (0.6, 1.5)))) * chance.uniform(0.85, 1.2)
        wobble = 1 + 0.07 * np.sin(angles * chance.uniform(1, 3))[:, None]
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * radii * wobble * frame.cell
        path = np.rint(ring + frame.centre(chance.randrange(frame.count))).astype(np.int32)
        cv2.polylines(layer, [path], False, (255,), width, cv2.LINE_AA)
    colour = chance.choice(((40, 40, 240), choose_hue(chance, 0, 1, 0.9, 230)))
    _lay_strokes(page, frame, layer / np.float32(255), colour, labels)


def _lay_strokes(page: Pixels, frame: Frame, layer: Floats, colour: Colour, labels: Labels) -> None:
    """What a line runs through can still be read. Only where lines crowd a cell may it also be called unclear."""
    frame.paint(page, layer, colour)
    labels.allow(frame.measure_cover(layer) > 0.13, CellClass.UNCLEAR)


COVERS = {pop_up_keypad: 4.0, pop_up_dial: 0.5, pop_up_message: 3.0, float_button: 0.7, point_mouse: 2.5}
"""The things that hide a part of the grid, with how often each is drawn."""
