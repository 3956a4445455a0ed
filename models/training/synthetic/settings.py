"""Grids in settings that make them hard to find, each with the meshes that are to be found. Nothing trains on them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.figures import Origins
from sudokulens.reading.detection.mesh import Mesh, frame_of

from . import clutter
from .apps import draw_keypad
from .camera import View, develop, project
from .canvas import make_page, mix
from .chance import Chance
from .frame import Frame
from .grids import Medium, Mix, choose_geometry, draw_grid
from .hands import drawn_script
from .ruling import Ruling, shade
from .typesetting import Type

Scene = tuple[Pixels, list[Mesh]]

_CELL = 40
_PLAIN = Mix(screens=0, mishaps=0, others=0, foreign=0)
_APPS = replace(_PLAIN, screens=1, noted=1)
FIGURES: dict[str, Origins] = {
    "samurai": ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12)),
    "sohei": ((0, 6), (6, 0), (6, 12), (12, 6)),
    "flower": ((0, 3), (3, 0), (3, 3), (3, 6), (6, 3)),
    "gattai": ((0, 3), (3, 6), (6, 0)),
    "twins": ((0, 0), (6, 6)),
    "close twins": ((0, 0), (3, 3)),
    "stairs": ((0, 0), (6, 6), (12, 12)),
    "wing": ((0, 0), (0, 12), (6, 6)),
    "windmill": ((0, 3), (3, 12), (6, 6), (9, 0), (12, 9)),
    "cross": ((0, 6), (6, 0), (6, 6), (6, 12), (12, 6)),
    "butterfly": ((0, 0), (0, 3), (3, 0), (3, 3)),
}


def draw_tight_crop(chance: Chance) -> Scene:
    """Draw an app's grid, cropped at its border or just inside it."""
    page, frame, _ = _draw_screen(chance)
    top, left, bottom, right = (round(chance.uniform(-0.06, 0.1) * _CELL) for _ in range(4))
    crop = page[frame.top - top : frame.top + 9 * _CELL + bottom, frame.left - left : frame.left + 9 * _CELL + right]
    return crop.copy(), [Mesh(frame.crossings - (frame.left - left, frame.top - top), frame_of(crop))]


def draw_full_candidates(chance: Chance) -> Scene:
    """Draw a grid whose empty cells have nearly all their candidates, which make a finer lattice of their own."""
    medium, margin = Medium.random(chance, _APPS), chance.choice((1, 3, 20, 60))
    frame = Frame(margin, margin, 54)
    page = make_page(9 * frame.cell + 2 * margin, 9 * frame.cell + 2 * margin, medium.paper)
    Ruling.random(chance, medium.paper, medium.ink).draw(chance, page, frame)
    clues = _print_digits(chance, page, frame, medium, chance.uniform(0.1, 0.35))
    style = Type(colour=medium.ink, height=chance.uniform(0.5, 0.7), weight=0)
    marks = Frame(margin, margin, frame.cell // 3, 27, 27)
    digits = {
        row * 27 + column: row % 3 * 3 + column % 3 + 1
        for row, column in np.ndindex(27, 27)
        if row // 3 * 9 + column // 3 not in clues and chance.happens(0.8)
    }
    style.draw(chance, page, marks, digits, worn=0)
    return page, [_get_mesh(page, frame)]


def draw_keypad_below(chance: Chance) -> Scene:
    """Draw an app whose keys are as wide as its cells, and may be ruled like them."""
    page, frame, medium = _draw_screen(chance)
    if chance.happens(0.3):
        draw_keypad(chance, page, frame, medium.ink)
    else:
        gap = round(chance.choice((0, 0.1, 0.3, 1)) * _CELL)
        keys = Frame(frame.left, frame.top + 9 * _CELL + gap, _CELL, chance.choice((1, 1, 2, 3)), 9)
        shade(page, keys, np.ones(keys.count, bool), mix(medium.paper, medium.ink, chance.choice((0, 0.1, 0.2))))
        lines = keys.layer()
        for cell in range(keys.count):
            left, top, right, bottom = map(round, keys.bounds(cell))
            cv2.rectangle(lines, (left, top), (right, bottom), (1.0,))
        keys.paint(page, lines * chance.uniform(0.2, 1), medium.ink)
        Type(colour=medium.ink).draw(chance, page, keys, {cell: cell % 9 + 1 for cell in range(keys.count)})
    return page, [_get_mesh(page, frame)]


def draw_without_lines(chance: Chance) -> Scene:
    """Draw a grid that has only the lines between its boxes, or none."""
    medium = Medium.random(chance, _APPS)
    page, frame = make_page(11 * _CELL, 18 * _CELL, medium.paper), Frame(_CELL, 3 * _CELL, _CELL)
    if has_boxes := chance.happens(0.6):
        Ruling(medium.ink, thin_strength=0, thick=0.04, border=chance.choice((0, 0.04))).draw(chance, page, frame)
    _print_digits(chance, page, frame, medium, chance.uniform(0.35 if has_boxes else 0.5, 0.9))
    return page, [_get_mesh(page, frame)]


def draw_on_squared_ground(chance: Chance) -> Scene:
    """Draw a grid on squared paper or in a spreadsheet, whose lines it shares."""
    medium = Medium.random(chance, _PLAIN)
    rows, columns = (chance.choice((11, 12, 12, 14, 16, 20)) for _ in range(2))
    page = make_page(columns * _CELL, rows * _CELL, medium.paper)
    ground = Ruling(medium.ink, thick=0, border=0, thin_strength=chance.uniform(0.25, 0.7))
    ground.draw(chance, page, Frame(0, 0, _CELL, rows, columns), np.zeros(rows * columns, int))
    frame = Frame(chance.randint(1, columns - 10) * _CELL, chance.randint(1, rows - 10) * _CELL, _CELL)
    Ruling(medium.ink, thin_strength=chance.choice((0, 0.8)), border=0.07).draw(chance, page, frame)
    _print_digits(chance, page, frame, medium)
    return _photograph_or_not(chance, page, [_get_mesh(page, frame)])


def draw_neighbours(chance: Chance) -> Scene:
    """Draw two or four grids that are a cell apart, or less."""
    medium, step = Medium.random(chance, _PLAIN), round((9 + chance.choice((1, 1, 1, 0.3, 0.6, 2))) * _CELL)
    down, across = chance.choice(((1, 2), (2, 1), (2, 2)))
    page = make_page(across * step + 2 * _CELL, down * step + 2 * _CELL, medium.paper)
    frames = [Frame(_CELL + x * step, _CELL + y * step, _CELL) for y, x in np.ndindex(down, across)]
    ruling = Ruling.random(chance, medium.paper, medium.ink)
    for frame in frames:
        ruling.draw(chance, page, frame)
        _print_digits(chance, page, frame, medium)
    return _photograph_or_not(chance, page, [_get_mesh(page, frame) for frame in frames])


def draw_on_page(chance: Chance, sizes: Sequence[int]) -> Scene:
    """Draw a grid of one of some sizes among other print."""
    size, medium = chance.choice(sizes), Medium.random(chance, _PLAIN)
    page = make_page((size + 6) * _CELL, (size + 6) * _CELL, medium.paper)
    frame = choose_geometry(chance, Frame(3 * _CELL, 3 * _CELL, _CELL, size, size), medium)
    clutter.fill_page(chance, page, _CELL, medium.ink)
    clutter.clear_space(chance, page, frame, medium.paper, medium.ink)
    if size > 9:
        Ruling.random(chance, medium.paper, medium.ink).draw(chance, page, frame)
        _print_digits(chance, page, frame, medium)
    else:
        draw_grid(chance, page, frame, medium, drawn_script, _PLAIN)
    return _photograph_or_not(chance, page, [_get_mesh(page, frame)])


def draw_figure(chance: Chance, origins: Origins | None = None) -> Scene:
    """Draw overlapping grids, with text in some of the space between them."""
    origins, medium = origins or FIGURES[chance.choice(sorted(FIGURES))], Medium.random(chance, _PLAIN)
    rows, columns = (np.max(origins, axis=0) + 9).tolist()
    page = make_page((columns + 4) * _CELL, (rows + 4) * _CELL, medium.paper)
    frames = [Frame((column + 2) * _CELL, (row + 2) * _CELL, _CELL) for row, column in origins]
    if chance.happens(0.3):
        clutter.fill_page(chance, page, _CELL, medium.ink)
        for frame in frames:
            clutter.clear_space(chance, page, frame, medium.paper, medium.ink)
    ruling = Ruling.random(chance, medium.paper, medium.ink)
    ruling = replace(ruling, thick=max(ruling.thick, 2 * ruling.thin), border=max(ruling.thick, ruling.border / 2))
    for frame in frames:
        shade(page, frame, np.ones(81, bool), medium.paper)
        ruling.draw(chance, page, frame)
        _print_digits(chance, page, frame, medium)
    whole = Frame(2 * _CELL, 2 * _CELL, _CELL, rows, columns)
    return _photograph_or_not(chance, page, [Mesh(whole.crossings, frame_of(page), origins)])


def draw_table(chance: Chance) -> Scene:
    """Draw a table or a crossword that has no sudoku's size, and so no mesh."""
    rows, columns = chance.choice(((10, 10), (11, 11), (13, 13), (15, 15), (7, 7), (11, 14), (7, 12), (18, 10)))
    medium = Medium.random(chance, _PLAIN)
    page = make_page((columns + 4) * _CELL, (rows + 4) * _CELL, medium.paper)
    frame = Frame(2 * _CELL, 2 * _CELL, _CELL, rows, columns)
    draw_grid(chance, page, frame, medium, drawn_script, _PLAIN)
    return _photograph_or_not(chance, page, [_get_mesh(page, frame)])[0], []


SETTINGS: dict[str, Callable[[Chance], Scene]] = {
    "paper": partial(draw_on_page, sizes=(9,)),
    "small": partial(draw_on_page, sizes=(4, 6, 8)),
    "large": partial(draw_on_page, sizes=(12, 16)),
    "figure": draw_figure,
    "tight-crop": draw_tight_crop,
    "candidates": draw_full_candidates,
    "keypad": draw_keypad_below,
    "no-lines": draw_without_lines,
    "squared-ground": draw_on_squared_ground,
    "neighbours": draw_neighbours,
    "table": draw_table,
}


def _draw_screen(chance: Chance) -> tuple[Pixels, Frame, Medium]:
    medium, margin = Medium.random(chance, _APPS), chance.randint(5, 30)
    page = make_page(9 * _CELL + 2 * margin, 19 * _CELL, medium.paper)
    frame = choose_geometry(chance, Frame(margin, 3 * _CELL, _CELL), medium)
    draw_grid(chance, page, frame, medium, drawn_script, _APPS)
    return page, frame, medium


def _print_digits(chance: Chance, page: Pixels, frame: Frame, medium: Medium, share: float = 0.35) -> dict[int, int]:
    digits = {cell: chance.randint(1, 9) for cell in range(frame.count) if chance.happens(share)}
    Type.random(chance, medium.ink).draw(chance, page, frame, digits)
    return digits


def _get_mesh(page: Pixels, frame: Frame) -> Mesh:
    return Mesh(frame.crossings, frame_of(page))


def _photograph_or_not(chance: Chance, page: Pixels, meshes: list[Mesh]) -> Scene:
    """Return a page as it is, or a photo of it, tilted, bent and at any turn, that shows all of its grids."""
    if chance.happens(0.3):
        return page, meshes
    points = np.concatenate([mesh.corners for mesh in meshes])
    x, y = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    roll = chance.uniform(0, 360) if chance.happens(0.4) else chance.gauss(0, 4)
    turned = abs(np.sin(np.radians(roll))) + abs(np.cos(np.radians(roll)))
    zoom = 750 / (float(np.ptp(points, axis=0).max()) * turned * chance.uniform(1.25, 1.7))
    view = View((1000, 750), (x, y), zoom, _CELL, roll, chance.uniform(0, 30), chance.choice((0, 0.15, 0.3)))
    photo, lattices = project(chance, page, [mesh.points for mesh in meshes], view)
    moved = [replace(mesh, points=each, frame=view.size) for mesh, each in zip(meshes, lattices, strict=True)]
    return develop(chance, photo, zoom * _CELL, 0.4), moved
