"""Reads a file for the page, once. What it returns is all that later questions need."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...errors import NoGridError, SudokuLensError, TimeLimitError
from ...formats.typed import TypedPuzzle
from ...inputs.files import identify_format, open_stored
from ...inputs.pages import list_pages
from ...outputs.saving import write_data_url
from ...reading.options import ScanOptions
from ...result import Backdrop
from ...scan import Scan
from ...sources.books import is_printed_solution
from ...sources.scanning import scan_part, scan_source, split_stored
from ...text import page as say

if TYPE_CHECKING:
    from ...inputs.arrays import Pixels
    from ...outputs.overlays.palette import Colour

# The image stages are imported where they are used, so that typed puzzles never load OpenCV.

MAX_LISTED, MAX_LISTING_SECONDS = 200, 10
"""A list of typed puzzles is offered only as far as these allow."""
_WHOLE_SIDE = 2000
_CELL, _LARGE_FIGURE_CELL = 128, 96
"""The pixels to a cell of the flattened grid. Beyond 12 cells across there are fewer, to save the browser's storage."""
_MIN_CELL, _ENLARGEMENT = 64, 1.2
"""A small grid is flattened to only so many times its own size, which keeps it as sharp as it was."""
_PAPER_SAMPLES = 16
"""So many pixels across a cell are enough to tell the colour of its paper."""
_MARGIN = 0.25
"""How much of the paper around the grid is kept, in cells."""


def open_file(content: bytes, options: ScanOptions | None = None, seconds: float | None = None) -> dict[str, Any]:
    """Return the puzzles of a text, or of one page of a picture file. The default is the first page that has any.

    No further page is begun after some `seconds`. A file without a puzzle raises a SudokuLensError, unless it has other
    pages to offer. It then has the error's `action`, for a button.
    """
    options = replace(options or ScanOptions(), grid="all", takes_video=False)
    with open_stored(content) as stream:
        is_text = identify_format(stream) is None
    if is_text:
        return _open_text(content, options)
    try:
        return _open_picture(content, options, seconds)
    except (NoGridError, TimeLimitError) as error:
        pages = len(list_pages(content))
        if pages == 1:
            raise
        refusal = {"notices": [error.message.word("page")], "action": error.message.action}
        return {"puzzles": [], "page": options.page or 1, "pages": pages, "whole": None, **refusal}


def _open_text(content: bytes, options: ScanOptions) -> dict[str, Any]:
    puzzles: list[dict[str, Any]] = []
    failures: list[SudokuLensError] = []
    notices = []
    deadline = time.monotonic() + MAX_LISTING_SECONDS
    outcomes = (outcome for part in split_stored(content, None, options) for outcome in scan_part(part, options))
    for count, outcome in enumerate(outcomes):
        if count == MAX_LISTED or (count and time.monotonic() > deadline):
            notices.append(say.LIST_CUT_SHORT(count=count))
            break
        if isinstance(outcome, Scan):
            puzzles.append(_describe_puzzle(outcome))
        else:
            failures.append(outcome)
    if not puzzles:
        raise failures[0]
    if failures:
        notices.append(
            say.SOME_NOT_READ(failed=len(failures), count=len(failures) + len(puzzles), first=failures[0].message)
        )
    return {
        "puzzles": puzzles,
        "page": 1,
        "pages": 1,
        "whole": None,
        "notices": [each.word("page") for each in notices],
    }


def _open_picture(content: bytes, options: ScanOptions, seconds: float | None) -> dict[str, Any]:
    # While this generator lives, so does its decoded photo, which then need not be decoded again.
    found = scan_source(content, options, seconds)
    scans = [next(found)]
    assert scans[0].backdrop
    page = scans[0].backdrop.page
    _photo = page.load()  # The generator may end below, and let go of its own.
    while scans[-1].place.grid != scans[-1].place.grids:
        scan = next(found, None)
        if scan is None or scan.place.page != page.number:
            break
        scans.append(scan)
    return describe_scans(scans)


def describe_scans(scans: Sequence[Scan]) -> dict[str, Any]:
    """Return the puzzles of one photo, as `open_file` does."""
    assert scans[0].backdrop
    page = scans[0].backdrop.page
    photo = page.load()
    whole = photo.shrink_to(_WHOLE_SIDE) if max(photo.shown.shape) > _WHOLE_SIDE else photo.shown
    puzzles = [
        _describe_puzzle(scan)
        | {"photo": _describe_photo(scan.backdrop, whole) | _locate_sums(scan)}
        | {"is_solution": is_printed_solution(scan)}
        for scan in scans
        if scan.backdrop
    ]
    picture = write_data_url(whole, photo.profile)
    return {"puzzles": puzzles, "page": page.number, "pages": page.count, "whole": picture, "notices": []}


def _describe_puzzle(scan: Scan) -> dict[str, Any]:
    evidence = None
    # What was typed into a PDF's form is not in the evidence, so there the record has to do.
    if not isinstance(scan.content, TypedPuzzle) and scan.form is None:
        from .evidence import pack_evidence

        evidence = pack_evidence(scan.content)
    record = scan.read().to_dict() | {"warnings": [warning.word("page") for warning in scan.warnings]}
    return {"record": record, "evidence": evidence, "rules": scan.rules, "photo": None}


def _describe_photo(backdrop: Backdrop, whole: Pixels) -> dict[str, Any]:
    """Return the flattened grid, the colours to paint on it with, and where its lines cross in the whole picture."""
    from ...outputs.overlays.palette import choose_palette, sample_paper
    from ...reading.detection.flattening import flatten
    from ...reading.detection.mesh import frame_of
    from .straightening import snap_to_lines

    photo, mesh = backdrop.page.load(), backdrop.mesh.resized_to(frame_of(whole))
    palette = choose_palette(whole, mesh)
    step = max(int(mesh.cell_size // _PAPER_SAMPLES), 1)
    coarse = whole[::step, ::step]
    coarse_mesh = mesh.resized_to(frame_of(coarse))
    papers = [sample_paper(coarse, coarse_mesh, each) or palette["paper"] for each in range(len(mesh.centres))]
    # Flattening oversamples a grid with larger cells, which at this size would take 100 MB.
    cell = _CELL if max(mesh.height, mesh.width) <= 12 else _LARGE_FIGURE_CELL
    # More pixels than the photo has would show nothing more. The margin is to be a whole number of them.
    cell = min(cell, 4 * math.ceil(max(_ENLARGEMENT * mesh.resized_to(frame_of(photo.shown)).cell_size, _MIN_CELL) / 4))
    picture, enough = photo.shown, round(max(mesh.frame) * cell / mesh.cell_size)
    if max(picture.shape) > 1.2 * enough:
        picture = photo.shrink_to(enough)
    mesh = snap_to_lines(picture, mesh)
    return {
        "picture": write_data_url(flatten(picture, mesh, cell, round(_MARGIN * cell)), photo.profile),
        "margin": _MARGIN,
        "papers": list(map(_write_colour, papers)),
        "palette": {role: _write_colour(colour) for role, colour in palette.items()},
        "crossings": mesh.points.astype(float).round(1).tolist(),
    }


def _locate_sums(scan: Scan) -> dict[str, Any]:
    """Return how likely each cell is to have a sum printed in it. Not every printer uses a cage's first cell."""
    if isinstance(scan.content, TypedPuzzle) or scan.content.sums is None:
        return {}
    return {"sum_chances": (1 - scan.content.sums[:, 0].astype(float)).round(2).tolist()}


def _write_colour(colour: Colour) -> str:
    return "#" + bytes(colour[::-1]).hex()
