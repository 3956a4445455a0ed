"""One grid in a picture -> evidence: turned the right way up, and looked at again where that may help."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Pixels
from ..grid.cells import cut, flatten
from ..grid.mesh import Mesh
from ..ocr.reader import Evidence, Reader, Seen, pooled

_OTHER_CROPS = ((0.035, 0.035, 1.0), (-0.035, -0.035, 1.0), (0.035, -0.035, 1.12))
"""Shifts across and down, in cells, and a magnification."""
_PLAUSIBLE_TURN = 1e-3
_CUT_OFF_DOUBT = 0.4
"""The probability of being hidden that a cell cut by the frame gets: enough to be doubtful, too little to be unread."""


@dataclass(frozen=True, eq=False)
class Look:
    """`mesh` is in `picture`, with r1c1 first if the turn is right."""

    picture: Pixels
    mesh: Mesh
    reader: Reader
    evidence: Evidence

    @property
    def cut_off(self) -> int:
        return int(self.mesh.cut_off(self.picture.shape[1], self.picture.shape[0]).sum())


def upright_look(picture: Pixels, mesh: Mesh, reader: Reader) -> Look:
    """A turned sudoku still obeys the rules, and rotation tags lie, so only the digits can say which way is up."""
    look = _look(picture, mesh, reader)
    quarters = int(look.evidence.turns.argmax())
    return _look(picture, mesh.turned(-quarters), reader) if quarters else look


def other_turn(look: Look) -> Look | None:
    """The next likeliest way up, if the digits leave any room for one."""
    quarters = 1 + int(look.evidence.turns[1:].argmax())
    if look.evidence.turns[quarters] < _PLAUSIBLE_TURN:
        return None
    return _look(look.picture, look.mesh.turned(-quarters), look.reader)


def looked_again(look: Look) -> Look:
    """With other crops pooled in, which evens out what hangs on a pixel's luck."""
    others = [_look(look.picture, look.mesh, look.reader, crop) for crop in _OTHER_CROPS[: look.reader.second_looks]]
    return replace(look, evidence=pooled([each.evidence for each in (look, *others)]))


def _look(picture: Pixels, mesh: Mesh, reader: Reader, crop: tuple[float, float, float] = (0, 0, 1)) -> Look:
    across, down, magnification = crop
    shifted = Mesh(mesh.locate(np.arange(10) + across, np.arange(10) + down))
    cell, side = round(reader.cell * magnification / 2) * 2, reader.cell * 6 // 5
    evidence = reader.read(cut(flatten(picture, shifted, cell, (side - cell) // 2), cell))
    kinds = evidence.kinds.copy()
    cut_off = mesh.cut_off(picture.shape[1], picture.shape[0])
    kinds[cut_off] *= 1 - _CUT_OFF_DOUBT
    kinds[cut_off, Seen.OTHER] += _CUT_OFF_DOUBT
    return Look(picture, mesh, reader, replace(evidence, kinds=kinds))
