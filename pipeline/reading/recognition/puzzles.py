"""Finds the puzzles of a photo and reads their cells, by a cheap first pass wherever that is enough."""

from collections.abc import Iterable

from ...errors import EmptyPageError, NoGridError
from ...inputs.photo import Photo
from ...puzzle.layout import SIZES
from ..detection.search import OtherGrid, detect_grids, detect_lone_grid
from .advice import explain_no_grid
from .builtin import BuiltinReader
from .cells import Recognition, choose_picture, recognize_cells, recognize_details
from .details import can_wait_for_details
from .evidence import Reader
from .selection import select_puzzles

_MIN_COARSE_CONFIDENCE = 0.8
"""A grid with a less sure cell is found again at the full size, in case the mesh is to blame."""


def recognize_puzzles(photo: Photo, reader: Reader, allows_coarse_search: bool = True) -> tuple[list[Recognition], int]:
    """Return the puzzles in reading order, and the index of the main one. If there is none, an error says why.

    A grid that is to be followed through a video needs a more exact mesh than the coarse search gives.
    """
    is_pdf = photo.paper_size is not None
    if allows_coarse_search and isinstance(reader, BuiltinReader) and (mesh := detect_lone_grid(photo.pixels)):
        grid = recognize_cells(choose_picture(photo, mesh), mesh, reader)
        # Pencil marks, cages and an app's styles are too fine for a mesh whose corners may be a little off.
        if can_wait_for_details(grid.evidence) and grid.evidence.confidence.min() > _MIN_COARSE_CONFIDENCE:
            return select_puzzles([grid], (), photo.pixels, is_pdf)
    detection = detect_grids(photo.pixels)
    if not detection.meshes:
        raise _choose_refusal(detection.others)(explain_no_grid(photo.pixels, detection.others, is_pdf))
    picture = choose_picture(photo, detection.meshes[0])
    grids = [
        recognize_details(recognize_cells(picture, mesh, reader), only_if_needed=True) for mesh in detection.meshes
    ]
    return select_puzzles(grids, detection.others, photo.pixels, is_pdf)


def _choose_refusal(others: Iterable[OtherGrid]) -> type[NoGridError]:
    """A page with a square grid may hold a puzzle that could not be read, so a book must not pass over it."""
    could_be_a_puzzle = any(abs(grid.rows - grid.columns) <= 1 and grid.rows >= min(SIZES) for grid in others)
    return NoGridError if could_be_a_puzzle else EmptyPageError
