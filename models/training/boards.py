"""Flat boards with labels, cut by the product's own grid stage from generated and real photos."""

from __future__ import annotations

import copy
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.truth import BLANK, Truth, labelled_photos
from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.detection.flattening import CELL, MARGIN, flatten
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.detection.search import detect_grids
from sudokulens.reading.recognition.evidence import CellClass

from .synthetic.camera import develop
from .synthetic.canvas import make_page
from .synthetic.chance import Chance
from .synthetic.content import UNKNOWN, Content, Group, Labels
from .synthetic.frame import Frame
from .synthetic.grids import Mix
from .synthetic.hands import Hand, ScriptSource
from .synthetic.mishaps import MISHAPS, add_glare
from .synthetic.player import Player
from .synthetic.ruling import Ruling
from .synthetic.scenes import shoot_close_up

SLACK = 2
"""The extra pixels round a stored board, within which training shifts it."""
_CALIBRATION_SHARE = 7
"""One training puzzle in this many is kept back, with all its photos."""
_MISLABELLED = ("rozet-sudoku_0270.jpg",)
"""This photo's label is of another grid."""


@dataclass(frozen=True)
class Lesson:
    """A flat board and its labels. The board is kept as a nearly lossless JPEG, so that many fit in memory."""

    packed: bytes
    labels: Labels

    @classmethod
    def of(cls, board: Pixels, labels: Labels) -> Lesson:
        options = [cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        return cls(cv2.imencode(".jpg", board, options)[1].tobytes(), labels)

    def unpack(self, chance: Chance | None = None) -> Pixels:
        """Return the board as the product would cut it, or else shifted a little and now and then in grey."""
        board = np.asarray(cv2.imdecode(np.frombuffer(self.packed, np.uint8), cv2.IMREAD_COLOR))
        x = y = SLACK
        if chance:
            x, y = (SLACK + chance.choice((-2, -1, -1, 0, 0, 0, 0, 1, 1, 2)) for _ in range(2))
            if chance.happens(0.05 if self.labels.screen else 0.2):  # Colour may help, but must not be needed.
                board = cv2.cvtColor(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        side = len(board) - 2 * SLACK
        return board[y : y + side, x : x + side]


def generate(seed: int | str, scripts: ScriptSource, mix: Mix) -> Lesson:
    """Return a random board."""
    chance = Chance(f"board {seed}")
    close_up = shoot_close_up(chance, scripts, mix)
    return Lesson.of(cut_loosely(chance, close_up.photo, close_up.crossings), close_up.labels)


def generate_practice(seed: int, scripts: ScriptSource) -> Lesson:
    """Return a grid with handwriting in every cell, which is the cheapest way to show each writer's rarer forms."""
    chance = Chance(f"practice {seed}")
    cell, paper, ink = chance.randint(32, 50), chance.colour(205, 252, 8), chance.colour(5, 70, 6)
    frame, page = Frame(cell, cell, cell), make_page(11 * cell, 11 * cell, paper)
    Ruling.random(chance, paper, ink).draw(chance, page, frame)
    content = Content.random(chance, frame.count, entries=1, notes=0, givens=0)
    labels, player = Labels(content), Player.random(chance, Hand.random(chance, scripts(chance)), paper, ink)
    replace(player, marking=chance.choice((0, 0, 0, 0.25))).draw(chance, page, frame, content, labels)
    return Lesson.of(cut_loosely(chance, develop(chance, page, cell, harshness=0.35), frame.crossings), labels)


def list_training_photos(folder: Path, calibration: bool) -> list[tuple[Path, Truth]]:
    """Return the photos under `photos/train` to train on, or else those kept back to calibrate on."""
    photos = [(path, truths[0]) for path, truths in labelled_photos(folder) if path.name not in _MISLABELLED]
    return [(p, t) for p, t in photos if (zlib.crc32(t.givens.encode()) % _CALIBRATION_SHARE == 0) == calibration]


def open_photo(path: Path) -> tuple[Pixels, Mesh | None]:
    """Return a training photo, and the mesh of its largest 9x9 grid."""
    # The training photos are stored upright, whatever their rotation tags say.
    photo = np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION))
    return photo, next((mesh for mesh in detect_grids(photo).meshes if mesh.size == 9), None)


def cut_real(path: Path, truth: Truth, copies: int, scripts: ScriptSource) -> list[Lesson]:
    """Return a photo's board as it is, then marked and under worse conditions. A printed one is also filled in."""
    photo, mesh = open_photo(path)
    if mesh is None:
        return []
    chance, labels = Chance(path.name), _label_real(path.parent.name, truth)
    lessons = [Lesson.of(flatten(photo, mesh, margin=MARGIN + SLACK), labels)]
    for _ in range(copies - 1):
        lessons.append(_rephotograph(chance, photo, mesh, labels, scripts, fill_in=False))
        if truth.entries == BLANK and path.parent.name == "newspaper":
            lessons += [_rephotograph(chance, photo, mesh, labels, scripts, fill_in=True) for _ in range(2)]
    return lessons


def _label_real(set_name: str, truth: Truth) -> Labels:
    labels = Labels(Content.of(truth.givens, truth.entries.replace("?", ".")))
    blank = labels.digits == 0
    if set_name == "pencil":  # Its labels do not tell pencil marks from empty cells.
        labels.classes[blank, CellClass.NOTES] = True
    if set_name == "random-digits":  # Its labels leave out about one handwritten digit in a hundred.
        labels.classes[blank, CellClass.HANDWRITING] = True
    illegible = [entry == "?" for entry in truth.entries]
    labels.classes[illegible], labels.stray[illegible], labels.plain[illegible] = True, UNKNOWN, False
    labels.groups[Group.THICK_LINES], labels.groups[Group.COLOURS] = Frame(0, 0, 1).box_of, UNKNOWN
    return labels


def _rephotograph(
    chance: Chance, photo: Pixels, mesh: Mesh, labels: Labels, scripts: ScriptSource, fill_in: bool
) -> Lesson:
    cell, labels = chance.randint(32, 56), copy.deepcopy(labels)
    frame, page = Frame(cell, cell, cell), flatten(photo, mesh, cell, cell)
    is_marked = chance.happens(0.55)
    if fill_in or is_marked:
        page = cv2.convertScaleAbs(page, alpha=195 / np.median(page))  # Pens are coloured for well-lit paper.
        blue, green, red = np.median(page, axis=(0, 1)).tolist()
        player = Player.random(chance, Hand.random(chance, scripts(chance)), (blue, green, red), (20, 20, 20))
        if fill_in:
            entries = chance.uniform(0.5, 1.5) if chance.happens(0.5) else chance.scale(0.02, 0.4)
            added = Content.random(chance, frame.count, entries, chance.choice((0, 0, 0.3)), givens=0)
            printed = labels.digits > 0
            content = Content(
                np.where(printed, CellClass.PRINT, added.kinds), np.where(printed, labels.digits, added.digits)
            )
            groups, labels = labels.groups, Labels(content)
            labels.groups = groups
            player.draw(chance, page, frame, content, labels)
        if is_marked:
            # The photo's own handwriting is taken to be pencil, which only a black pen plainly outdoes.
            owner = player if fill_in else replace(player, colour=(90, 90, 90))
            replace(owner, marking=chance.uniform(0.05, 0.45)).mark_up(chance, page, frame, labels)
            for _ in range(chance.choice((0, 1, 2))):
                chance.weighted(MISHAPS)(chance, page, frame, chance.randrange(frame.count), labels)
    if chance.happens(0.6):
        page = develop(chance, page, cell * 0.7, harshness=0.4)
    if is_marked and chance.happens(0.4):
        page = add_glare(chance, page, frame.crossings, chance.randrange(frame.count), labels)
    return Lesson.of(cut_loosely(chance, page, frame.crossings), labels)


def cut_loosely(
    chance: Chance, photo: Pixels, crossings: Floats, cell: int = CELL, margin: int = MARGIN + SLACK
) -> Pixels:
    """Flatten a grid through a mesh with errors like the finder's."""
    frame = frame_of(photo)
    error = Mesh(crossings, frame).cell_size * chance.scale(0.003, 0.03)
    return flatten(photo, Mesh(crossings + chance.arrays.normal(0, error, crossings.shape), frame), cell, margin)
