"""Finds the puzzles of a photo and reads their cells."""

from collections.abc import Iterable

from ...errors import EmptyPageError, NoGridError
from ...inputs.photo import Photo
from ...puzzle.layout import SIZES
from ..detection.candidates import OtherGrid
from ..detection.search import detect_grids
from .advice import explain_no_grid
from .cells import Recognition, choose_picture, recognize_cells, recognize_details
from .evidence import Reader
from .keypads import leave_out_keys
from .selection import select_puzzles
from .turns import turn_by_sums


def recognize_puzzles(photo: Photo, reader: Reader) -> tuple[list[Recognition], int]:
    """Return the puzzles in reading order, and the index of the main one. If there is none, an error says why."""
    is_pdf = photo.paper_size is not None
    detection = detect_grids(photo.pixels)
    if not detection.meshes:
        raise _choose_refusal(detection.others)(explain_no_grid(photo.pixels, detection.others, is_pdf))
    picture = choose_picture(photo, detection.meshes[0])
    grids = [leave_out_keys(recognize_cells(picture, mesh, reader)) for mesh in detection.meshes]
    grids = [turn_by_sums(recognize_details(grid, only_if_needed=True)) for grid in grids]
    return select_puzzles(grids, detection.others, photo.pixels, is_pdf)


def _choose_refusal(others: Iterable[OtherGrid]) -> type[NoGridError]:
    """A page with a square grid may hold a puzzle that could not be read, so a book must not pass over it."""
    could_be_a_puzzle = any(abs(grid.rows - grid.columns) <= 1 and grid.rows >= min(SIZES) for grid in others)
    return NoGridError if could_be_a_puzzle else EmptyPageError
