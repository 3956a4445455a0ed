"""Answers the live view, a frame at a time. Unlike the page's other requests, these build on those before."""

import os
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from ...errors import EmptyPageError, MismatchError, NoGridError
from ...inputs.arrays import Pixels
from ...reading.decoding.reading import Reading
from ...reading.options import ScanOptions
from ...sources.video.guidance import guide
from ...sources.video.track import Track
from ...sources.video.watching import Watcher
from ...text import page as say
from ...text.message import Message
from ...text.page import Guidance
from .opening import describe_scans

_MIN_SIDE, _MAX_SIDE = 16, 4096
_MAX_REMEMBERED = 4
"""Each puzzle that is remembered holds a frame."""
_PATIENT_REFUSALS = 3
"""A refusal that comes this many times in a row is about the puzzle, and not about one poor frame."""


class LiveView:
    """One spell of pointing the camera. docs/site.md describes the requests and the replies."""

    def __init__(self) -> None:
        self._watcher = Watcher(ScanOptions())
        self._latest: Track | None = None
        self._is_superseded = False
        """Whether a grid that could not be read has come before the camera since the latest puzzle."""
        self._puzzle_name = ""
        self._refusals: list[Message] = []

    def answer(self, action: str, query: Mapping[str, str], body: bytes) -> dict[str, Any]:
        """Answer "follow" or "read", which bring a frame of RGBA pixels, or "take"."""
        if action == "take":
            return self._take()
        frame, seconds = _parse_frame(query, body)
        self._watcher.follow(frame, seconds)
        if action == "read":
            self._read(frame, seconds)
        track = next(iter(self._watcher.in_sight), None)
        if track and not track.may_have_changed:
            self._is_superseded = False
        return {
            "guidance": self._choose_words(track, frame),
            "wants_reading": self._watcher.wants_reading(seconds),
            "puzzle": self._puzzle_name if self._latest and not self._is_superseded else None,
            "grid": self._describe(track) if track else None,
        }

    def _read(self, frame: Pixels, seconds: float) -> None:
        watcher = self._watcher
        watcher.read(frame, seconds)
        is_refused = watcher.refusal is not None and not isinstance(watcher.refusal, EmptyPageError)
        if watcher.refusal and is_refused:
            self._refusals = [*self._refusals, watcher.refusal.message][-_PATIENT_REFUSALS:]
        else:
            self._refusals = []
        if is_refused or watcher.refusal is None:
            self._is_superseded = is_refused
        for track in watcher.in_sight:
            if track is not self._latest:
                # A number could come again in a view that was forgotten and begun anew.
                self._latest, self._puzzle_name = track, os.urandom(6).hex()
        others = [track for track in watcher.tracks if track is not self._latest]
        for track in others[: 1 - _MAX_REMEMBERED]:
            watcher.tracks.remove(track)

    def _choose_words(self, track: Track | None, frame: Pixels) -> str:
        guidance = guide(track, self._watcher.refusal, frame)
        is_lasting = len(self._refusals) == _PATIENT_REFUSALS and len(set(self._refusals)) == 1
        if guidance is Guidance.SEARCHING and is_lasting:
            # A refusal's advice is for a photo, so only its cause is shown.
            refusal = self._refusals[0]
            return str(refusal.facts.get("cause", refusal)).removesuffix(".")
        return guidance.value

    def _describe(self, track: Track) -> dict[str, Any]:
        assert track.mesh
        known = _identify(track.scan.reading)
        return {
            "crossings": ((track.mesh.points.astype(float) + 0.5) / track.mesh.frame).round(4).tolist(),
            "sure_of": known if track.is_sure and not track.may_have_changed else None,
        }

    def _take(self) -> dict[str, Any]:
        if self._latest is None or self._is_superseded:
            raise NoGridError(say.NOTHING_READ_YET())
        return describe_scans([self._latest.contradiction or self._latest.scan])


def _identify(reading: Reading) -> str:
    """Return a text that changes whenever an answer could. A killer may have no digits, so its layout is part of it."""
    layout = reading.board.layout
    parts = [str(reading.board), *(doubt.cell for doubt in reading.doubts)]
    if layout.rules:
        parts.append(repr(layout))
    return " ".join(parts)


def _parse_frame(query: Mapping[str, str], body: bytes) -> tuple[Pixels, float]:
    try:
        rgba = np.frombuffer(body, np.uint8).reshape(-1, int(query["width"]), 4)
        seconds = int(query["milliseconds"]) / 1000
    except (KeyError, ValueError, OverflowError) as error:
        raise MismatchError(say.UNKNOWN_FRAME()) from error
    if not all(_MIN_SIDE <= side <= _MAX_SIDE for side in rgba.shape[:2]):
        raise MismatchError(say.FRAME_SIZE(least=_MIN_SIDE, most=_MAX_SIDE))
    return cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR), seconds
