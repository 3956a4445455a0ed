"""Joins the evidence of the grids of an overlapping figure, and splits it up again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.figures import ONE_GRID, Origins
from ...puzzle.layout import Layout
from .evidence import Evidence

_OF_CELLS = ("classes", "digits", "inks", "notes")
"""The fields that have a row for each cell. A figure has no sums, and its styles are parted only after it is joined."""


def join_grids(grids: Sequence[Evidence], origins: Origins) -> Evidence:
    """Return a figure's evidence. A cell that several grids share is taken from the last of them."""
    if len(grids) == 1:
        return grids[0]
    layout = replace(Layout.of_size(grids[0].size), origins=origins)
    joined: dict[str, Any] = {name: _gather([getattr(grid, name) for grid in grids], layout) for name in _OF_CELLS}
    for name in ("turns", "screen"):
        joined[name] = np.mean([getattr(grid, name) for grid in grids], axis=0)
    for name in ("line_marks", "bars"):
        if getattr(grids[0], name) is not None:
            joined[name] = np.concatenate([getattr(grid, name) for grid in grids])
    ruling = _gather([None if grid.ruling is None else grid.ruling.T for grid in grids], layout)
    likeness = None
    if grids[0].likeness is not None:
        # The shapes of two cells are compared only if they share a grid.
        likeness = np.full((len(layout.cells),) * 2, -np.inf, np.float16)
        for grid, cells in zip(grids, layout.grids, strict=True):
            likeness[np.ix_(cells, cells)] = grid.likeness
    return Evidence(
        **joined,
        ruling=None if ruling is None else ruling.T,
        likeness=likeness,
        origins=origins,
        symbols=grids[0].symbols,
    )


def split_grids(figure: Evidence) -> list[Evidence]:
    """Return the evidence of each grid of a figure, as if it stood alone."""
    if figure.origins == ONE_GRID:
        return [figure]
    grids = []
    for cells in map(list, figure.layout.grids):
        parts = {name: value[cells] for name in _OF_CELLS if (value := getattr(figure, name)) is not None}
        ruling = None if figure.ruling is None else figure.ruling[:, cells]
        likeness = None if figure.likeness is None else figure.likeness[np.ix_(cells, cells)]
        grids.append(replace(figure, **parts, ruling=ruling, likeness=likeness, origins=ONE_GRID))
    return grids


def _gather(parts: Sequence[Floats | None], layout: Layout) -> Floats | None:
    """Put each grid's rows in their places. Those of a grid that has none are 0."""
    whole = None
    for part, cells in zip(parts, layout.grids, strict=True):
        if part is not None:
            if whole is None:
                whole = np.zeros((len(layout.cells), *part.shape[1:]), part.dtype)
            whole[list(cells)] = part
    return whole
