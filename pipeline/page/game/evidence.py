"""Carries a photo's evidence to the browser and back, so that the photo is read only once."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from ... import __version__
from ...reading.recognition.evidence import CellClass, Evidence

_FIELDS = [field.name for field in fields(Evidence)]
_STAMP = " ".join([__version__, *_FIELDS, *CellClass.__members__])
"""Evidence is private, and its meaning changes with the reader. So it is taken back only by the reader that made it."""


def pack_evidence(evidence: Evidence) -> dict[str, Any]:
    """Return evidence as JSON values, bit for bit."""
    arrays = {
        name: {"type": array.dtype.str, "shape": list(array.shape), "bytes": b64encode(array.tobytes()).decode()}
        for name in _FIELDS
        if (array := getattr(evidence, name)) is not None
    }
    return {"stamp": _STAMP, "arrays": arrays}


def unpack_evidence(packed: Mapping[str, Any]) -> Evidence:
    """Return the evidence that was packed. If another release packed it, or it is damaged, raise ValueError."""
    if packed["stamp"] != _STAMP:
        raise ValueError("The evidence is another release's.")
    arrays = {
        name: np.frombuffer(b64decode(array["bytes"]), array["type"]).reshape(array["shape"]).copy()
        for name, array in packed["arrays"].items()
    }
    if any(np.isnan(array).any() for array in arrays.values()):
        raise ValueError("The evidence is damaged.")
    return Evidence(**arrays)
