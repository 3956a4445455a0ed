"""Tells whoever holds the camera what to do next, in a few words."""

import cv2
import numpy as np

from ...errors import NoGridError
from ...inputs.arrays import Pixels
from ...reading.detection.flattening import flatten
from ...reading.detection.mesh import frame_of
from ...text import pictures as say
from ...text.page import Guidance
from .track import PATIENT_READINGS, Track
from .watching import MAX_STEADY_SPEED

_MIN_CELL = 24
"""With fewer pixels to a cell in the frames that are read, coming closer helps more than waiting."""
_MIN_BRIGHTNESS = 55
_MIN_GLARE = 12
"""A covered cell that is this many grey levels brighter than the rest is under glare, and not under a finger."""


def guide(track: Track | None, refusal: NoGridError | None, frame: Pixels) -> Guidance:
    """Say what would help, given the puzzle that is in sight in a frame, or else why none was read."""
    if track is None or track.mesh is None:
        advice = refusal.message.facts.get("advice") if refusal else None
        if advice and advice.kind in (say.STEP_BACK, say.USE_WHOLE_COPY):
            return Guidance.BACK
        if advice and advice.kind in (say.MOVE_CLOSER, say.USE_LARGER_COPY):
            return Guidance.CLOSER
        return Guidance.DARK if frame[::16, ::16].max() < _MIN_BRIGHTNESS else Guidance.SEARCHING
    if track.is_sure and not track.may_have_changed:
        return Guidance.SURE
    assert track.scan.backdrop
    if track.mesh.cut_off.any():
        return Guidance.BACK
    if track.mesh.resized_to(track.scan.backdrop.mesh.frame).cell_size < _MIN_CELL:
        return Guidance.CLOSER
    if track.is_sure or track.speed > MAX_STEADY_SPEED:
        return Guidance.STILL
    levels = _measure_paper(frame, track)
    if hidden := sorted(track.scan.reading.find_doubted("hidden")):
        return Guidance.GLARE if levels[hidden].mean() > np.median(levels) + _MIN_GLARE else Guidance.COVERED
    if np.median(levels) < _MIN_BRIGHTNESS:
        return Guidance.DARK
    return Guidance.UNSURE if track.readings >= PATIENT_READINGS else Guidance.STILL


def _measure_paper(frame: Pixels, track: Track) -> Pixels:
    """Return the grey level of each cell's paper."""
    assert track.mesh
    mesh, cell = track.mesh.resized_to(frame_of(frame)), 8
    board = cv2.cvtColor(flatten(frame, mesh, cell, 0), cv2.COLOR_BGR2GRAY)
    return np.asarray(np.median(board.reshape(mesh.height, cell, mesh.width, cell), axis=(1, 3))[mesh.has_cell])
