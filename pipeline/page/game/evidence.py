"""Carries a photo's evidence to the browser and back, so that the photo is read only once."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.figures import ONE_GRID
from ...reading.network import identify_weights
from ...reading.recognition.evidence import Evidence

_FORMAT = 2
"""Evidence from any weights can be decoded, since it is probabilities. This changes when an array's meaning does."""
_FIRST_STAMP = (
    "0.2.0 classes digits turns stray screen notes style_split style_meanings ruling sums operators "
    "EMPTY PRINT HANDWRITING NOTES HIDDEN STRUCK FOREIGN"
)
"""Evidence of the first format has this stamp in the place of a number."""


def pack_evidence(evidence: Evidence) -> dict[str, Any]:
    """Return evidence as JSON values, bit for bit, with the name of the weights that made it."""
    arrays = {
        field.name: {"type": array.dtype.str, "shape": list(array.shape), "bytes": b64encode(array.tobytes()).decode()}
        for field in fields(Evidence)
        if isinstance(array := getattr(evidence, field.name), np.ndarray)
    }
    shape = {"origins": [list(origin) for origin in evidence.origins], "symbols": list(evidence.symbols)}
    return {"format": _FORMAT, "weights": identify_weights(), "arrays": arrays, **shape}


def is_from_other_weights(packed: Mapping[str, Any]) -> bool:
    """Tell whether some evidence was made by another release's networks."""
    return bool(packed.get("weights") != identify_weights())


def unpack_evidence(packed: Mapping[str, Any]) -> Evidence:
    """Return the evidence that was packed. If its format is not known, or it is damaged, raise ValueError."""
    arrays = {
        name: np.frombuffer(b64decode(array["bytes"]), array["type"]).reshape(array["shape"]).copy()
        for name, array in packed["arrays"].items()
    }
    if any(np.isnan(array).any() for array in arrays.values()):
        raise ValueError("The evidence is damaged.")
    if packed.get("stamp") == _FIRST_STAMP:
        arrays["classes"] = _fold_in_stray_ink(arrays["classes"], arrays.pop("stray"))
    elif packed.get("format") != _FORMAT:
        raise ValueError("The evidence is in a format that is not known.")
    origins = tuple((row, column) for row, column in packed.get("origins", ONE_GRID))
    return Evidence(**arrays, origins=origins, symbols=tuple(packed.get("symbols", ())))


def _fold_in_stray_ink(classes: Floats, stray: Floats) -> Floats:
    """The first format kept stray ink apart from the classes, and made no doubt of it below a third."""
    unclear = np.where(stray > 1 / 3, stray, 0)[:, None]
    return np.hstack([classes * (1 - unclear), unclear])
