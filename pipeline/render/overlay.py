"""A result drawn into its photo."""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from ..arrays import Pixels
from ..grid.cells import flatten
from ..grid.mesh import Mesh
from ..result import Result
from ..rules.units import CELLS, cell_named
from .formats import board_of
from .legend import Key, draw_legend
from .marks import Colour, draw_mark
from .words import counted, wrong_entries

_RED: Colour = (40, 30, 225)
_AMBER: Colour = (0, 140, 245)
_VIOLET: Colour = (200, 60, 130)
_SKY: Colour = (235, 160, 30)
_MISTAKE, _CLASH = Key("ring", _RED, "wrong"), Key("ring", _RED, "clash")
_CORRECTED, _DOUBT = Key("ring", _RED, "corrected"), Key("dashed", _AMBER, "doubtful")
_REPAIR, _AMBIGUOUS = Key("corner", _VIOLET, "settled by the rules"), Key("wash", _SKY, "can differ")
_EVIDENCE, _ELIMINATED = Key("wash", _SKY, "evidence"), Key("cross", _RED, "ruled out")

_INKS_ON_PAPER: tuple[Colour, ...] = ((50, 125, 0), (205, 70, 0), (140, 0, 190))
"""Green, blue and magenta: the first that the page does not already use."""
_INKS_ON_DARK: tuple[Colour, ...] = ((120, 255, 110), (60, 225, 255), (255, 150, 255))
_DIM_PAPER = 135
"""The grey level below which the inks are darkened along with the paper, to keep their contrast."""
_TYPED_CELL = 72


class _Palette(NamedTuple):
    paper: Colour
    ink: Colour


def draw_overlay(picture: Pixels, mesh: Mesh, result: Result, emptied: Collection[int] = ()) -> Pixels:
    """A copy of `picture`, of the same size. `emptied` cells were called blank by the user, but may hold a blot."""
    overlay, palette = picture.copy(), _palette(picture, mesh)
    if result.solution:
        wrong = {cell_named(name) for name in wrong_entries(result)}
        for cell, written in enumerate(board_of(result).digits):
            # Against one solution of several, an entry that differs is replaced, but is not wrong.
            replaced = cell in wrong or (
                result.puzzle == "multiple" and written not in (0, result.solution.digits[cell])
            )
            if replaced or cell in emptied or (result.cells and result.cells[cell].kind == "notes"):
                draw_mark(overlay, mesh, cell, "wash", _paper_at(picture, mesh, cell, palette), 0.75)
            if not written or replaced:
                draw_mark(overlay, mesh, cell, result.solution.digits[cell], _RED if cell in wrong else palette.ink)
    marked = {key: names for key, names in _marked_cells(result, palette).items() if names}
    for key, names in marked.items():
        for name in names:
            draw_mark(overlay, mesh, cell_named(name), key.shape, key.colour, 0.3 if key.shape == "wash" else 1)
    if result.hint:
        draw_mark(overlay, mesh, cell_named(result.hint.cell), result.hint.digit, palette.ink)
    if marked or result.command != "solve" or result.exit_status:
        draw_legend(overlay, mesh, _headline(result), list(marked))
    return overlay


def typed_sheet(result: Result) -> tuple[Pixels, Mesh]:
    """A typed puzzle drawn on blank paper, to stand in for its photo."""
    edges = (np.arange(10) + 0.6) * _TYPED_CELL // 1
    sheet = np.full((round(10.6 * _TYPED_CELL), round(10.2 * _TYPED_CELL), 3), 255, np.uint8)
    first, last = int(edges[0]), int(edges[-1])
    for line, edge in enumerate(edges.astype(int).tolist()):
        for start, end in (((first, edge), (last, edge)), ((edge, first), (edge, last))):
            cv2.line(sheet, start, end, (40, 40, 40), 1 if line % 3 else 3)
    mesh, board = Mesh(np.dstack(np.meshgrid(edges, edges))), board_of(result)
    for cell in (cell for cell in CELLS if board.digits[cell]):
        draw_mark(sheet, mesh, cell, board.digits[cell], (170, 80, 40) if cell in board.entered else (20, 20, 20))
    return sheet, mesh


def _marked_cells(result: Result, palette: _Palette) -> dict[Key, list[str]]:
    steps = result.hint.steps if result.hint else ()
    clashing = [name for group in result.conflicts or () for name in group]
    return {
        _EVIDENCE: sorted({name for step in steps for name in step.cells + step.supports}),
        _AMBIGUOUS: list(result.ambiguous) if result.verdict != "on_track" else [],
        _ELIMINATED: sorted({name for step in steps for name in step.eliminates}),
        Key("frame", palette.ink, "next digit"): [result.hint.cell] if result.hint else [],
        _MISTAKE: list(result.mistakes or ()),
        _CLASH: sorted(set(clashing)) if result.puzzle == "conflict" and not result.mistakes else [],
        _CORRECTED: wrong_entries(result) if result.command == "solve" else [],
        _REPAIR: [repair.cell for repair in result.repaired],
        _DOUBT: list(result.doubtful),
    }


def _headline(result: Result) -> str:
    if result.mistake_count:
        return counted(result.mistake_count, "mistake")
    if result.verdict and result.verdict != "bad_puzzle":
        headlines = {
            "complete": "Winner!",
            "on_track": "No mistakes so far",
            "unsure": "Unsure",
            "mistakes": "Not solvable",
        }
        return (
            f"No mistake in {', '.join(result.judged)}"
            if result.judged and result.verdict == "on_track"
            else headlines[result.verdict]
        )
    if result.puzzle != "unique":
        several = "One of several solutions" if result.solution else "Several solutions"
        return several if result.puzzle == "multiple" else "Not solvable"
    if result.hint:
        return f"Hint: {result.hint.steps[0].technique}"
    return {"solve": "Solved", "hint": "The grid is full"}.get(result.command, "As read")


def _palette(picture: Pixels, mesh: Mesh) -> _Palette:
    step = max(int(mesh.cell_size // 32), 1)
    board = flatten(picture[::step, ::step], mesh.scaled(1 / step), 16, 0)
    grey = cv2.cvtColor(board, cv2.COLOR_BGR2GRAY)
    darkest, level, brightest = np.percentile(grey, [2, 50, 98])
    paper = np.median(board.reshape(-1, 3), axis=0)
    dark_mode = level < 110 and brightest - level > 1.5 * (level - darkest)
    inks = np.array(_INKS_ON_DARK if dark_mode else _INKS_ON_PAPER, np.float32)

    def tints(colours: Pixels) -> Pixels:
        return np.asarray(colours - colours.mean(axis=-1, keepdims=True))

    # A hue is in use if the paper has it, or enough of the marks lean towards it.
    directions = tints(inks) / np.linalg.norm(tints(inks), axis=1, keepdims=True)
    leaning = (tints(board.reshape(-1, 3).astype(np.float32)) - tints(paper)) @ directions.T
    in_use = ((leaning > 22).mean(axis=0) > 0.004) | (tints(paper) @ directions.T > 25)
    ink = inks[int(in_use.argmin())] * (1 if dark_mode else min(level / _DIM_PAPER, 1) ** 0.5)
    return _Palette(_colour(paper), _colour(ink))


def _paper_at(picture: Pixels, mesh: Mesh, cell: int, palette: _Palette) -> Colour:
    (x, y), reach = mesh.centres[cell].astype(int).tolist(), int(mesh.cell_size * 0.4) + 1
    around = picture[max(y - reach, 0) : max(y + reach, 0), max(x - reach, 0) : max(x + reach, 0)]
    return _colour(np.median(around.reshape(-1, 3), axis=0)) if around.size else palette.paper


def _colour(channels: Pixels) -> Colour:
    blue, green, red = channels.astype(int).tolist()
    return blue, green, red
