"""Flat boards with labels, cut by the product's own grid stage from generated and real photos."""

from __future__ import annotations

import copy
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.truth import BLANK, Truth, labelled_photos
from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.detection.flattening import CELL, MARGIN, flatten
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.detection.search import detect_grids
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import DIGITS

from .synthetic.borrowing import spoil_with_own_ink, turn_entries_to_notes
from .synthetic.camera import develop
from .synthetic.canvas import make_page
from .synthetic.chance import Chance, Colour
from .synthetic.content import UNKNOWN, Content, Group, Labels
from .synthetic.copies import copy_badly
from .synthetic.corrections import change_entries
from .synthetic.faces import any_face
from .synthetic.frame import Frame
from .synthetic.grids import Mix
from .synthetic.hands import Hand, ScriptSource
from .synthetic.mishaps import MISHAPS, add_glare
from .synthetic.player import Player
from .synthetic.ruling import Ruling
from .synthetic.scenes import shoot_close_up
from .synthetic.sheen import add_sheen
from .synthetic.show_through import bleed_through, show_print_through
from .synthetic.typesetting import Type, type_entries

SLACK = 2
"""The extra pixels round a stored board, within which training shifts it."""
_REAL_CELL = 56
_CALIBRATION_SHARE = 7
"""One training puzzle in this many is kept back, with all its photos."""
_MISLABELLED = ("rozet-sudoku_0270.jpg",)
"""This photo's label is of another grid."""


@dataclass(frozen=True)
class LabelledBoard:
    """A flat board and its labels. The board is kept as a nearly lossless JPEG, so that many fit in memory."""

    packed: bytes
    labels: Labels

    @classmethod
    def of(cls, board: Pixels, labels: Labels) -> LabelledBoard:
        options = [cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        return cls(cv2.imencode(".jpg", board, options)[1].tobytes(), labels)

    def unpack(self, chance: Chance) -> Pixels:
        """Return the board as the product would cut it, shifted a little and now and then in grey."""
        board = np.asarray(cv2.imdecode(np.frombuffer(self.packed, np.uint8), cv2.IMREAD_COLOR))
        x, y = (SLACK + chance.choice((-2, -1, -1, 0, 0, 0, 0, 1, 1, 2)) for _ in range(2))
        side = len(board) - 2 * SLACK
        return drop_colour_at_random(chance, board, self.labels)[y : y + side, x : x + side]


class Picture(NamedTuple):
    """A picture of one grid, that grid's crossings in it, and its labels."""

    photo: Pixels
    crossings: Floats
    labels: Labels

    def store(self, chance: Chance) -> LabelledBoard:
        """Return the flat board, in the form that is kept."""
        return LabelledBoard.of(cut_loosely(chance, self.photo, self.crossings), self.labels)

    def squeeze(self, across: float, down: float) -> Picture:
        """Return the picture with its width and its height reduced to these shares."""
        photo = cv2.resize(self.photo, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
        return Picture(photo, (self.crossings + 0.5) * (across, down) - 0.5, self.labels)


def drop_colour_at_random(chance: Chance, board: Pixels, labels: Labels) -> Pixels:
    """Return a board that is now and then grey. Colour may help a network, but must not be needed."""
    if chance.happens(0.05 if labels.screen else 0.15):
        return cv2.cvtColor(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return board


def generate(chance: Chance, scripts: ScriptSource, mix: Mix, symbols: tuple[str, ...] = DIGITS) -> Picture:
    """Return a picture of a random grid."""
    close_up = shoot_close_up(chance, scripts, mix, symbols=symbols)
    return Picture(close_up.photo, close_up.crossings, close_up.labels)


def generate_practice(chance: Chance, scripts: ScriptSource, symbols: tuple[str, ...] = DIGITS) -> Picture:
    """Return a grid with handwriting in most cells, which is the cheapest way to show each writer's rarer forms."""
    frame, page, paper, ink = _rule_page(chance, symbols)
    content = Content.random(chance, frame.count, entries=0.93, notes=0, givens=chance.choice((0, 0.25, 0.25, 0.3)))
    Type.random(chance, ink).draw(chance, page, frame, content.digits_of(CellClass.PRINT))
    labels, player = Labels(content), Player.random(chance, Hand.random(chance, scripts(chance)), paper, ink)
    replace(player, marking=chance.choice((0, 0, 0, 0.2))).draw(chance, page, frame, content, labels)
    return Picture(develop(chance, page, frame.cell, harshness=0.35), frame.crossings, labels)


def generate_copy(chance: Chance, symbols: tuple[str, ...] = DIGITS) -> Picture:
    """Return an unplayed grid that was typed into a table, photocopied, or saved too small."""
    frame, page, _, ink = _rule_page(chance, symbols)
    content = Content.random(chance, frame.count, entries=0, notes=0, givens=chance.uniform(0.25, 0.6))
    style = replace(Type.random(chance, ink), face=any_face(chance, plain=0.6), height=chance.uniform(0.4, 0.7))
    if chance.happens(0.25):
        # None is set at the top, where it would look like the sum of a cage.
        drop = chance.choice((0, 0, 1)) * (0.4 - style.height / 2)
        style = replace(style, alignment=chance.choice((1, 1, -1)), offset=(0, drop), scatter=0)
    style.draw(chance, page, frame, content.digits_of(CellClass.PRINT))
    return Picture(*copy_badly(chance, page, frame.crossings, frame.cell), Labels(content))


def _rule_page(chance: Chance, symbols: tuple[str, ...]) -> tuple[Frame, Pixels, Colour, Colour]:
    """Return the frame and the page of an empty grid, and the colours of its paper and its ink."""
    cell, paper, ink = chance.randint(32, 50), chance.colour(205, 252, 8), chance.colour(5, 70, 6)
    frame, page = Frame(cell, cell, cell, symbols=symbols), make_page(11 * cell, 11 * cell, paper)
    Ruling.random(chance, paper, ink).draw(chance, page, frame)
    return frame, page, paper, ink


def list_training_photos(folder: Path, calibration: bool) -> list[tuple[Path, Truth]]:
    """Return the photos under `photos/train` to train on, or else those kept back to calibrate on."""
    photos = [(path, truths[0]) for path, truths in labelled_photos(folder) if path.name not in _MISLABELLED]
    return [(p, t) for p, t in photos if (zlib.crc32(t.givens.encode()) % _CALIBRATION_SHARE == 0) == calibration]


def open_photo(path: Path) -> tuple[Pixels, Mesh | None]:
    """Return a training photo, and the mesh of its largest 9x9 grid."""
    # The training photos are stored upright, whatever their rotation tags say.
    photo = np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION))
    return photo, next((mesh for mesh in detect_grids(photo).meshes if mesh.size == 9), None)


class RealBoard(NamedTuple):
    """A training photo's grid, flattened with a cell of its surroundings, and its labels."""

    page: Pixels
    labels: Labels
    is_unplayed: bool


def flatten_real(path: Path, truth: Truth) -> RealBoard | None:
    """Return a training photo's board, or None if no grid is found in it."""
    photo, mesh = open_photo(path)
    if mesh is None:
        return None
    is_unplayed = truth.entries == BLANK and path.parent.name == "newspaper"
    return RealBoard(flatten(photo, mesh, _REAL_CELL, _REAL_CELL), _label_real(path.parent.name, truth), is_unplayed)


def _label_real(set_name: str, truth: Truth) -> Labels:
    labels = Labels(Content.of(truth.givens, truth.entries.replace("?", ".")))
    blank = labels.digits == 0
    if set_name == "pencil":  # Its labels do not tell pencil marks from empty cells.
        labels.allow(blank, CellClass.NOTES)
    if set_name == "random-digits":  # Its labels leave out about one handwritten digit in a hundred.
        labels.allow(blank, CellClass.HANDWRITING)
    labels.classes[[entry == "?" for entry in truth.entries]] = True
    labels.groups[Group.THICK_LINES], labels.groups[Group.COLOURS] = Frame(0, 0, 1).box_of, UNKNOWN
    return labels


def rephotograph(chance: Chance, real: RealBoard, scripts: ScriptSource, wear: float = 0.5) -> Picture:
    """Return a real board under other conditions. An unplayed one is mostly filled in. `wear` is a probability."""
    cell, labels = chance.randint(36, _REAL_CELL), copy.deepcopy(real.labels)
    frame = Frame(cell, cell, cell)
    page = cv2.resize(real.page, (11 * cell, 11 * cell), interpolation=cv2.INTER_AREA)
    fills_in = real.is_unplayed and chance.happens(0.7)
    is_worn = chance.happens(wear * 1.5 if real.is_unplayed and not fills_in else wear)
    if fills_in or is_worn:
        page, paper = brighten_page(page)
        ink, unmarked = _measure_print_colour(page, frame, labels), page.copy()
        player = Player.random(chance, Hand.random(chance, scripts(chance)), paper, ink)
        if fills_in:
            labels = _fill_in(chance, page, frame, labels, player if is_worn else replace(player, mess=0))
        if is_worn:
            # The photo's own handwriting is taken to be pencil, which only a black pen plainly outdoes.
            _wear(chance, page, frame, labels, player if fills_in else replace(player, colour=(90, 90, 90)))
        if chance.happens(0.7):
            page = blur_drawing(page, unmarked, cell * chance.uniform(0.01, 0.028))
    if is_worn:
        # These come after the blur, which would leave the outline of a digit on whatever covers it.
        for _ in range(chance.choice((0, 1, 3, 5))):
            chance.weighted(MISHAPS)(chance, page, frame, chance.randrange(frame.count), labels)
    if chance.happens(0.4):
        page = develop(chance, page, cell * 0.7, harshness=0.4)
    if is_worn and chance.happens(0.15):
        page = add_glare(chance, page, frame.crossings, chance.randrange(frame.count), labels)
    return Picture(page, frame.crossings, labels)


def rephotograph_in_progress(
    chance: Chance, real: Sequence[RealBoard], scripts: ScriptSource, tallest_mark: float
) -> Picture:
    """Return a real board with few entries, with pencil marks in the same hand, and often with a sheen on both.

    A board with many entries is the likeliest to be chosen. `tallest_mark` is the most cells that a lone mark is high.
    """
    (board,) = chance.choices(real, [15 + len(each.labels.list_entries()) for each in real])
    page, crossings, labels = rephotograph(chance, board, scripts, wear=0)
    cell = len(page) // 11
    frame = Frame(cell, cell, cell)
    if chance.happens(0.75):
        turn_entries_to_notes(chance, page, frame, labels, tallest_mark)
    if chance.happens(0.6):
        add_sheen(chance, page, frame, labels)
    return Picture(page, crossings, labels)


def rephotograph_corrected(chance: Chance, real: Sequence[RealBoard], scripts: ScriptSource) -> Picture:
    """Return a real board on which many entries are overwritten or crossed out. An unplayed one is filled in first."""
    (board,) = chance.choices(real, [120 if each.is_unplayed else len(each.labels.list_entries()) for each in real])
    cell, labels = chance.randint(36, _REAL_CELL), copy.deepcopy(board.labels)
    frame = Frame(cell, cell, cell)
    page, paper = brighten_page(cv2.resize(board.page, (11 * cell, 11 * cell), interpolation=cv2.INTER_AREA))
    ink, unmarked = _measure_print_colour(page, frame, labels), page.copy()
    player = Player.random(chance, Hand.random(chance, scripts(chance)), paper, ink)
    if board.is_unplayed:
        labels = _fill_in(chance, page, frame, labels, replace(player, mess=chance.choice((0, 0, 0.08))))
    else:
        player = replace(player, colour=chance.colour(40, 110, 4))
        spoil_with_own_ink(chance, page, frame, labels, chance.randint(0, len(labels.list_entries()) // 4))
    change_entries(chance, page, frame, labels, player, scripts)
    if chance.happens(0.7):
        page = blur_drawing(page, unmarked, cell * chance.uniform(0.01, 0.028))
    if chance.happens(0.4):
        page = develop(chance, page, cell * 0.7, harshness=0.4)
    return Picture(page, frame.crossings, labels)


def brighten_page(page: Pixels) -> tuple[Pixels, Colour]:
    """Return a real page as bright as the paper that pens are coloured for, and the colour of its paper then."""
    page = cv2.convertScaleAbs(page, alpha=195 / np.median(page[::4, ::4]))
    blue, green, red = np.median(page[::4, ::4], axis=(0, 1)).tolist()
    return page, (blue, green, red)


def add_to_clues(printed: Labels, added: Content) -> Content:
    """Return a real board's clues, with the `added` content in its other cells."""
    is_clue = printed.digits > 0
    return Content(np.where(is_clue, CellClass.PRINT, added.kinds), np.where(is_clue, printed.digits, added.digits))


def blur_drawing(page: Pixels, unmarked: Pixels, sigma: float) -> Pixels:
    """Blur only what was drawn on a real page, which could otherwise be told from the print by being sharper."""
    drawn = cv2.GaussianBlur(page.astype(np.float32) - unmarked, (0, 0), sigma)
    return cv2.add(unmarked, drawn, dtype=cv2.CV_8U)


def _measure_print_colour(page: Pixels, frame: Frame, labels: Labels) -> Colour:
    """Return the colour of the darkest part of a page's clues."""
    inset, cells = frame.cell // 5, page.reshape(11, frame.cell, 11, frame.cell, 3)[1:-1, :, 1:-1].swapaxes(1, 2)
    clues = cells[labels.classes[:, CellClass.PRINT].reshape(9, 9)][:, inset:-inset:2, inset:-inset:2]
    blue, green, red = np.percentile(clues.reshape(-1, 3), 2, axis=0).tolist() if clues.size else (20, 20, 20)
    return blue, green, red


def _fill_in(chance: Chance, page: Pixels, frame: Frame, printed: Labels, player: Player) -> Labels:
    entries = chance.uniform(0.4, 1.3) if chance.happens(0.7) else chance.scale(0.02, 0.4)
    added = Content.random(chance, frame.count, entries, chance.choice((0, 0, 0, 0.3, 0.9)), givens=0)
    content = add_to_clues(printed, added)
    labels = Labels(content)
    labels.groups = printed.groups
    player.draw(chance, page, frame, content, labels)
    return labels


def _wear(chance: Chance, page: Pixels, frame: Frame, labels: Labels, player: Player) -> None:
    entries = len(labels.list_entries())
    if not entries and chance.happens(0.45):
        type_entries(chance, page, frame, labels)
    elif chance.happens(0.6):
        spoil_with_own_ink(chance, page, frame, labels, min(chance.randint(1, 10), entries // 3))
    if chance.happens(0.2 if entries else 0.5):
        show_print_through(chance, page, frame, (30, 30, 30))
    elif chance.happens(0.1):
        bleed_through(chance, page, frame, player, has_entries=False)
    if chance.happens(0.6):
        replace(player, marking=chance.uniform(0.03, 0.25)).mark_up(chance, page, frame, labels)


def cut_loosely(
    chance: Chance, photo: Pixels, crossings: Floats, cell: int = CELL, margin: int = MARGIN + SLACK
) -> Pixels:
    """Flatten a grid through a mesh with errors like the finder's."""
    frame = frame_of(photo)
    error = Mesh(crossings, frame).cell_size * chance.scale(0.003, 0.03)
    return flatten(photo, Mesh(crossings + chance.arrays.normal(0, error, crossings.shape), frame), cell, margin)
