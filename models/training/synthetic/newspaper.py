"""A believable newspaper puzzle, drawn with nothing but Pillow's typeface and the project's own handwriting."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve
from sudokulens.reading.recognition.evidence import CellClass

from .camera import View, blurred, compressed, lit, noisy, project
from .canvas import paint
from .chance import Chance, Colour
from .content import Content
from .faces import PLAIN_FACE, font
from .frame import Frame
from .hands import Hand, drawn_script
from .player import Player
from .ruling import Ruling
from .typesetting import Type

PAPER: Colour = (214, 226, 232)
INK: Colour = (42, 38, 36)
_CELL = 72
_COLUMN = (
    "Fill the grid so that every row, every column and every box of nine holds each of the digits 1 to 9 once. "
    "No sums are needed, and no guessing either: reason alone will get you there. Start with the digit that is "
    "printed most often, and ask where else it could go. When a box has one place left for it, write it in. "
    "A pencil is kinder than a pen. The solution appears on this page tomorrow, beside the weather and the tides. "
)


@dataclass(frozen=True)
class Shot:
    """A photo, and the crossings of each puzzle in it."""

    photo: Pixels
    crossings: list[Floats]


def make_puzzle(chance: Chance, clues: int = 30, symmetric: bool = True) -> tuple[str, str]:
    """A puzzle with one solution and about `clues` givens, and that solution."""
    seeded = [0] * 81
    for corner in (0, 30, 60):  # The boxes on the diagonal share no unit, so any filling of them can be finished.
        for place, digit in enumerate(chance.sample(range(1, 10), 9)):
            seeded[corner + place // 3 * 9 + place % 3] = digit
    solution = solve(CLASSIC, seeded).solutions[0]
    puzzle = list(solution)
    for cell in chance.sample(range(81), 81):
        fewer = [
            0 if other == cell or (symmetric and other == 80 - cell) else digit for other, digit in enumerate(puzzle)
        ]
        if 81 - fewer.count(0) >= clues and solve(CLASSIC, fewer).solution:
            puzzle = fewer
    return "".join(str(digit or ".") for digit in puzzle), "".join(map(str, solution))


def plain_player(chance: Chance) -> Player:
    return Player(Hand(drawn_script(chance), height=0.58, stretch=0.9, slant=0.1, pen_width=0.042, unsteadiness=0.7))


def print_page(
    chance: Chance, contents: Sequence[Content], player: Player | None = None, style: Type | None = None
) -> Shot:
    """A flat page: one puzzle beside a column of text, or several in rows of two."""
    across, down = min(len(contents), 2), (len(contents) + 1) // 2
    page = np.full(((down * 10 + 6) * _CELL, (across * 10 + 7) * _CELL, 3), PAPER, np.uint8)
    frames = [
        Frame((2 + index % 2 * 10) * _CELL, (3 + index // 2 * 10) * _CELL, _CELL) for index in range(len(contents))
    ]
    _typeset(page, frames[0], frames[-1].top + 9 * _CELL, (across * 10 + 1) * _CELL + _CELL // 2)
    for frame, content in zip(frames, contents, strict=True):
        Ruling(INK).draw(chance, page, frame)
        (style or Type(colour=INK)).draw(chance, page, frame, content.digits_of(CellClass.PRINT))
        (player or plain_player(chance)).draw(chance, page, frame, content)
    return Shot(lit(page, 1 + 0.012 * chance.field(*page.shape[:2], 2.5)), [frame.crossings for frame in frames])


def photograph(
    chance: Chance, page: Shot, side: int = 900, roll: float = 3, tilt: float = 14, bend: float = 0.1
) -> Shot:
    """The puzzles and a little of what surrounds them, as a phone would see them in ordinary light."""
    points = np.concatenate(page.crossings).reshape(-1, 2)
    x, y = ((points.min(axis=0) + points.max(axis=0)) / 2 + np.array([0.7, -0.35]) * _CELL).tolist()
    turned = abs(np.sin(np.radians(2 * roll)))
    zoom = side / (float(np.ptp(points, axis=0).max()) * (1.42 + 0.35 * turned))
    photo, crossings = project(
        chance, page.photo, page.crossings, View((side, side), (x, y), zoom, _CELL, roll, tilt, bend)
    )
    photo = lit(photo, 0.97 + 0.04 * chance.field(side, side, side / 1.5))
    return Shot(compressed(noisy(chance, blurred(photo, 0.6), 2), 88), crossings)


def _typeset(page: Pixels, first: Frame, bottom: int, column_left: int) -> None:
    coverage = Image.new("L", page.shape[1::-1])
    draw, body = ImageDraw.Draw(coverage), font(PLAIN_FACE, 23)
    draw.text((first.left, first.top - 22), "Sudoku", 255, font(PLAIN_FACE, 76), "ls", stroke_width=2)
    draw.text((column_left - _CELL // 2, first.top - 22), "PUZZLES & GAMES", 255, body, "rs")
    draw.line([(first.left, first.top - 108), (coverage.width, first.top - 108)], 255, 7)
    draw.text((first.left, bottom + 16), "A generated picture: this newspaper does not exist.", 255, body)
    words = (_COLUMN * 8).split()
    for top in range(first.top - 80, coverage.height - _CELL, 29):
        line = words.pop(0)
        while body.getlength(f"{line} {words[0]}") < 4.4 * _CELL:
            line += f" {words.pop(0)}"
        draw.text((column_left, top), line, 235, body)
    ink = np.asarray(coverage, np.float32) / 255
    paint(page, cv2.GaussianBlur(cv2.flip(ink, 1), (0, 0), 2.5) * 0.09, INK, 0, 130)  # The other side shows through.
    paint(page, ink, INK)
