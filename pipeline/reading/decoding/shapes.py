"""Learns this player's hand and this puzzle's typeface from the grid itself.

Most entries are right, so the solution labels some dozens of the player's own shapes. A cell is never its own sample,
and a slip is most like the player's other samples of the digit that it shows, so it stays a slip.
"""

import numpy as np

from ...inputs.arrays import Floats
from ..recognition.builtin import load_calibration
from ..recognition.evidence import CellClass, Evidence
from .accounts import Account


def learn_shapes(account: Account, evidence: Evidence, labels: Floats) -> Floats:
    """Return (cells, size): the digit that each cell looks like, given the same table of what the others hold."""
    if evidence.likeness is None:
        return account.digits
    is_typeset = evidence.classes[:, CellClass.PRINT] > evidence.classes[:, CellClass.HANDWRITING]
    is_sample = (is_typeset[:, None] == is_typeset) & ~np.eye(len(labels), dtype=bool) & np.isfinite(evidence.likeness)
    # A corrected cell may look like anything.
    corrected = list(account.corrected)
    is_sample[corrected] = is_sample[:, corrected] = False
    alike = np.einsum("ij,jd->id", np.exp(evidence.likeness.astype(np.float64)) * is_sample, labels)
    # One more sample of each digit stands for all the forms that this grid happens not to show.
    counts = np.einsum("ij,jd->id", 1.0 * is_sample, labels)
    # The reader and the likeness see the same ink, so the reader counts for less as more digits have samples.
    tempering = 1 - load_calibration().shared_evidence * np.minimum(counts, 1).mean(axis=1, keepdims=True)
    learnt = account.digits**tempering * (1 + alike) / (1 + counts)
    return np.asarray(learnt / learnt.sum(axis=1, keepdims=True))
