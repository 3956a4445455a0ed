"""Flat boards with labels, cut by the product's own grid stage from generated and real photos."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.truth import BLANK, Truth, labelled_photos
from sudokulens.arrays import Flags, Floats, Ints, Pixels
from sudokulens.detection.flattening import MARGIN, flatten
from sudokulens.detection.mesh import Mesh, frame_of
from sudokulens.detection.search import detect_grids
from sudokulens.recognition.evidence import CellClass

from .synthetic.camera import develop
from .synthetic.chance import Chance
from .synthetic.content import Content, Player
from .synthetic.hands import Hand, ScriptSource
from .synthetic.ruling import Frame, Ruling
from .synthetic.scenes import UNKNOWN, close_up

SLACK = 2
"""Extra pixels round a stored board, within which training shifts it."""
_CALIBRATION_SHARE = 7
"""One training puzzle in this many is kept back, with all its photos."""
_MISLABELLED = ("rozet-sudoku_0270.jpg",)
"""Its label is of another grid."""


@dataclass(frozen=True)
class Lesson:
    """`kinds` is (81, 5): every `CellClass` value that would be a right answer. `digits` is 0 where there is none."""

    board: Pixels
    kinds: Flags
    digits: Ints

    @property
    def centred(self) -> Pixels:
        """The board as the product would cut it."""
        return self.board[SLACK:-SLACK, SLACK:-SLACK]


def generated(seed: int | str, scripts: ScriptSource) -> Lesson:
    chance = Chance(f"board {seed}")
    photo, crossings, content = close_up(chance, scripts)
    kinds = (content.kinds[:, None] == np.arange(len(CellClass))) | (content.kinds[:, None] == UNKNOWN)
    return Lesson(_cut_loosely(chance, photo, crossings), kinds, content.digits)


def practice(seed: int, scripts: ScriptSource) -> Lesson:
    """A grid with handwriting in every cell: the cheapest way to show a network each writer's rarer forms."""
    chance = Chance(f"practice {seed}")
    cell, paper, ink = chance.randint(32, 50), chance.colour(205, 252, 8), chance.colour(5, 70, 6)
    frame, page = Frame(cell, cell, cell), np.full((11 * cell, 11 * cell, 3), paper, np.uint8)
    Ruling.random(chance, paper, ink).draw(chance, page, frame)
    content = Content.random(chance, 81, entries=1, notes=0, givens=0)
    Player.random(chance, Hand.random(chance, scripts(chance)), paper, ink).draw(chance, page, frame, content)
    board = _cut_loosely(chance, develop(chance, page, cell, harshness=0.35), frame.crossings)
    return Lesson(board, content.kinds[:, None] == np.arange(len(CellClass)), content.digits)


def training_photos(folder: Path, calibration: bool) -> list[tuple[Path, Truth]]:
    """The photos under `photos/train` to train on, or else those kept back to calibrate on."""
    photos = [(path, truths[0]) for path, truths in labelled_photos(folder) if path.name not in _MISLABELLED]
    return [(p, t) for p, t in photos if (zlib.crc32(t.givens.encode()) % _CALIBRATION_SHARE == 0) == calibration]


def real(path: Path, truth: Truth, copies: int, scripts: ScriptSource) -> list[Lesson]:
    """The photo's board as it is, then under worse conditions; a printed one is also filled in by generated hands."""
    # The training photos are stored upright, whatever their rotation tags say.
    photo = np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION))
    meshes = detect_grids(photo).meshes
    if not meshes:
        return []
    mesh = max(meshes, key=lambda mesh: mesh.area)
    content = Content.of(truth.givens, truth.entries.replace("?", "."))
    kinds = content.kinds[:, None] == np.arange(len(CellClass))
    if path.parent.name == "pencil":  # Its labels do not tell pencil marks from empty cells.
        kinds[:, CellClass.NOTES] = kinds[:, CellClass.EMPTY]
    if path.parent.name == "random-digits":  # Its labels leave out about one handwritten digit in a hundred.
        kinds[:, CellClass.HANDWRITING] |= kinds[:, CellClass.EMPTY]
    kinds[[entry == "?" for entry in truth.entries]] = True
    chance = Chance(path.name)
    lessons = [Lesson(flatten(photo, mesh, margin=MARGIN + SLACK), kinds, content.digits)]
    for _ in range(copies - 1):
        lessons.append(_rephotographed(chance, photo, mesh, lessons[0], None))
        if truth.entries == BLANK and path.parent.name == "newspaper":
            lessons += [_rephotographed(chance, photo, mesh, lessons[0], scripts) for _ in range(2)]
    return lessons


def _rephotographed(chance: Chance, photo: Pixels, mesh: Mesh, first: Lesson, scripts: ScriptSource | None) -> Lesson:
    cell = chance.randint(32, 56)
    frame, page = Frame(cell, cell, cell), flatten(photo, mesh, cell, cell)
    kinds, digits = first.kinds, first.digits
    if scripts:
        added = Content.random(chance, 81, chance.uniform(0.5, 1.5), chance.choice((0, 0.4)), givens=0)
        added = Content(np.where(digits > 0, CellClass.PRINT, added.kinds), np.where(digits > 0, digits, added.digits))
        page = cv2.convertScaleAbs(page, alpha=195 / np.median(page))  # Pens are coloured for well-lit paper.
        blue, green, red = np.median(page, axis=(0, 1)).tolist()
        player = Player.random(chance, Hand.random(chance, scripts(chance)), (blue, green, red), (20, 20, 20))
        player.draw(chance, page, frame, added)
        kinds, digits = added.kinds[:, None] == np.arange(len(CellClass)), added.digits
    if chance.happens(0.6):
        page = develop(chance, page, cell * 0.7, harshness=0.4)
    return Lesson(_cut_loosely(chance, page, frame.crossings), kinds, digits)


def _cut_loosely(chance: Chance, photo: Pixels, crossings: Floats) -> Pixels:
    frame = frame_of(photo)
    error = Mesh(crossings, frame).cell_size * chance.scale(0.003, 0.03)
    return flatten(
        photo, Mesh(crossings + chance.arrays.normal(0, error, crossings.shape), frame), margin=MARGIN + SLACK
    )
