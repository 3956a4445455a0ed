"""Reads one grid or figure of a picture: the right way up, in its own alphabet, and from further crops if need be."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...inputs.arrays import Pixels
from ...inputs.photo import Photo
from ..detection.flattening import CELL, SURROUND, cut_cells, flatten, trim_margin
from ..detection.mesh import Mesh, frame_of
from .builtin import BuiltinReader
from .details import add_details, add_notes, can_wait_for_details
from .evidence import CUT_OFF_HIDDEN, MAX_FOREIGN_SHARE, CellClass, Evidence, Reader, pool_digits, pool_evidence
from .figures import join_grids
from .lighting import even_light, shows_haze
from .paper import erase_paper_lines
from .symbols import DIGITS, SYMBOLS, choose_alphabet, narrow_to_alphabet
from .views import VIEW_MARGIN

_logger = logging.getLogger(__name__)

_FURTHER_CROPS = ((0.035, 0.035), (-0.035, -0.035))
"""Each is a shift across and down, in cells."""
_DISTORTIONS = (((1, -0.12), (0.12, 1)), ((1.2, 0.18), (0, 1.08)), ((0.9, -0.15), (0, 0.92)))
"""A small turn, a wider slant one way and a narrower one the other. Of 13 that were tried on the writers who are kept
for calibration, these three together gave the least loss, and more gained hardly anything."""
_MIN_COMFORTABLE_CELL = 30
"""A grid with fewer pixels to a cell is read from a less reduced copy of its photo."""


@dataclass(frozen=True, eq=False)
class Recognition:
    """The `evidence` that `reader` found under `mesh` in `picture`. If the turn is right, the mesh starts at r1c1."""

    picture: Pixels
    mesh: Mesh
    reader: Reader
    evidence: Evidence
    boards: tuple[Pixels, ...]
    """The flat board of each grid, with its SURROUND. The stages share these, since flattening is slow."""

    @property
    def is_hazy(self) -> bool:
        """Whether glare lies on the paper. The reader may be sure that an entry under it is a rubbing."""
        return not self.evidence.is_screen and any(
            shows_haze(trim_margin(board, VIEW_MARGIN), CELL) for board in self.boards
        )


def choose_picture(photo: Photo, largest: Mesh) -> Pixels:
    """Return the copy of a photo to read cells from."""
    return photo.sharpest_copy() if largest.cell_size < _MIN_COMFORTABLE_CELL else photo.pixels


def recognize_cells(picture: Pixels, mesh: Mesh, reader: Reader) -> Recognition:
    """Read a grid upright. Only the built-in reader knows letters and numbers above 9, so it takes over for those."""
    mesh = mesh.resized_to(frame_of(picture))
    if mesh.size > len(DIGITS):
        return _recognize_any_symbols(picture, mesh)
    in_digits = _recognize_upright(picture, mesh, reader)
    if not in_digits.evidence.foreign_share:
        return in_digits
    in_letters = _recognize_any_symbols(picture, mesh)
    is_wordoku = in_letters.evidence.foreign_share <= MAX_FOREIGN_SHARE and not in_letters.evidence.layout.has_numbers
    return in_letters if is_wordoku else in_digits


def _recognize_any_symbols(picture: Pixels, mesh: Mesh) -> Recognition:
    found = _recognize_upright(picture, mesh, BuiltinReader(SYMBOLS))
    alphabet = choose_alphabet(found.evidence)
    _logger.info("The grid's symbols are %s.", " ".join(alphabet))
    return replace(found, reader=BuiltinReader(alphabet), evidence=narrow_to_alphabet(found.evidence, alphabet))


def _recognize_upright(picture: Pixels, mesh: Mesh, reader: Reader) -> Recognition:
    """A turned sudoku still obeys the rules, so only its symbols can say which way is up."""
    as_it_lies = _recognize(picture, mesh, reader)
    if turn := int(as_it_lies.evidence.turns.argmax()):
        return _recognize(picture, _undo_turn(mesh, turn), reader)
    return as_it_lies


def recognize_details(first: Recognition, only_if_needed: bool = False) -> Recognition:
    """Read a grid's ruling, styles and small digits, unless that has been done."""
    if first.evidence.ruling is not None:
        return first
    if only_if_needed and can_wait_for_details(first.evidence):
        return replace(first, evidence=add_notes(first.evidence, first.picture, first.mesh))
    return replace(first, evidence=add_details(first.evidence, first.picture, first.mesh, first.boards))


def recognize_turned(first: Recognition, turn: int) -> Recognition:
    """Read a grid again, with its details, as if it lay in one of the `Evidence.turns`."""
    return recognize_details(_recognize(first.picture, _undo_turn(first.mesh, turn), first.reader))


def pool_further_crops(first: Recognition) -> Recognition:
    """Add the evidence of slightly shifted crops, read in even light, so that no reading depends on one crop."""
    _logger.info("Some cells are not sure, so %d further crops are read.", len(_FURTHER_CROPS))
    others = []
    for shift in _FURTHER_CROPS:
        boards = _flatten_shifted(first.picture, first.mesh, first.reader.cell, shift)
        others.append(_read(_relight(boards, first), first.mesh, first.reader))
    return replace(first, evidence=pool_evidence([first.evidence, *others]))


def pool_distorted_digits(first: Recognition) -> Recognition:
    """Add what the digits look like at other slants. A close-up is centred on its ink, so a shift hardly changes it.

    What kind of thing each cell holds is left as it is, because slanted print looks like handwriting.
    """
    if not isinstance(first.reader, BuiltinReader):
        return first
    _logger.info("Some digits are not sure, so they are read at %d other slants.", len(_DISTORTIONS))
    boards = _relight([trim_margin(board, VIEW_MARGIN) for board in first.boards], first)
    others = [_read(boards, first.mesh, replace(first.reader, distortion=each)) for each in _DISTORTIONS]
    return replace(first, evidence=pool_digits([first.evidence, *others]))


def _relight(boards: list[Pixels], first: Recognition) -> list[Pixels]:
    """Even out the light on paper. What is broad and dark on a screen is no shadow, but a highlight or a keypad."""
    return boards if first.evidence.is_screen else [even_light(board, first.reader.cell) for board in boards]


def _undo_turn(mesh: Mesh, turn: int) -> Mesh:
    is_mirrored, quarters = divmod(turn, 4)
    _logger.info("The grid lies turned by %d degrees%s.", 90 * quarters, ", and mirrored" if is_mirrored else "")
    return mesh.turned(-quarters).mirrored() if is_mirrored else mesh.turned(-quarters)


def _recognize(picture: Pixels, mesh: Mesh, reader: Reader) -> Recognition:
    boards = tuple(_flatten_clean(picture, grid, CELL, SURROUND) for grid in mesh.split())
    if reader.cell == CELL:
        evidence = _read([trim_margin(board, VIEW_MARGIN) for board in boards], mesh, reader)
    else:
        evidence = _read(_flatten_shifted(picture, mesh, reader.cell, (0, 0)), mesh, reader)
    return Recognition(picture, mesh, reader, evidence, boards)


def _flatten_shifted(picture: Pixels, mesh: Mesh, cell: int, shift: tuple[float, float]) -> list[Pixels]:
    return [_flatten_clean(picture, grid.shifted(*shift), cell, cell // 5) for grid in mesh.split()]


def _flatten_clean(picture: Pixels, grid: Mesh, cell: int, margin: int) -> Pixels:
    return erase_paper_lines(flatten(picture, grid, cell, margin), cell, margin)


def _read(boards: Sequence[Pixels], mesh: Mesh, reader: Reader) -> Evidence:
    grids = zip(boards, mesh.split(), strict=True)
    return join_grids([_read_grid(board, grid, reader) for board, grid in grids], mesh.origins)


def _read_grid(board: Pixels, mesh: Mesh, reader: Reader) -> Evidence:
    evidence = reader.read(cut_cells(board, reader.cell))
    # The reader cannot know that a cell ends at the edge of the picture. The less is lost, the less it can hide.
    hidden = np.minimum(mesh.cut_depths, CUT_OFF_HIDDEN)[:, None]
    is_hidden = np.arange(len(CellClass)) == CellClass.HIDDEN
    return replace(evidence, classes=(1 - hidden) * evidence.classes + hidden * is_hidden)
