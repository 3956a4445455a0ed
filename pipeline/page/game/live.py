"""Answers the live view, a frame at a time. Unlike the page's other requests, these build on those before."""

import os
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from ...errors import EmptyPageError, MismatchError, NoGridError
from ...inputs.arrays import Pixels
from ...puzzle.layout import CLASSIC
from ...reading.options import ScanOptions
from ...scan import Scan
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
_DOUBT_READINGS = 3
"""A doubt that has been shown is dropped once this many readings in a row lack it, so that it does not come and go."""


class LiveView:
    """One spell of pointing the camera. Its requests, under /api/page/live/, are private to the page.

    "follow" and "read" bring a frame, its `width` and its time in `milliseconds`. The reply has `guidance`,
    `wants_reading`, a name for the `puzzle` that "take" would give, and the `grid` if one is in sight. That has its
    `crossings` as shares of the frame, and the digits, doubts and layout that it is `sure_of`. While it
    `is_rechecking`, it has been in sight and uncontradicted since it was last sure.

    "take" gives the pooled puzzle, or the last frame's if that contradicts the pool, as opening a file would.
    """

    def __init__(self) -> None:
        self._watcher = Watcher(ScanOptions())
        self._latest: Track | None = None
        self._is_superseded = False
        """Whether a grid that could not be read has come before the camera since the latest puzzle."""
        self._puzzle_name = ""
        self._refusals: list[Message] = []
        self._sure: Scan | None = None
        """The latest puzzle as it was last sure."""
        self._clearer_readings = 0
        self._has_been_lost = False
        """Whether the grid has been out of sight since it was last sure."""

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
            if track.is_sure:
                self._settle(track.scan, action == "read")
        self._has_been_lost |= track is None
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
                self._sure = None
        others = [track for track in watcher.tracks if track is not self._latest]
        for track in others[: 1 - _MAX_REMEMBERED]:
            watcher.tracks.remove(track)

    def _settle(self, scan: Scan, is_new: bool) -> None:
        """Take a Scan that is sure as the one to answer for, unless it has only lost doubts, and only just."""
        self._has_been_lost = False
        if self._sure and _have_same_digits(scan, self._sure) and _list_doubts(scan) < _list_doubts(self._sure):
            self._clearer_readings += is_new
            if self._clearer_readings < _DOUBT_READINGS:
                return
        self._sure, self._clearer_readings = scan, 0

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
        sure = self._sure
        is_same = sure is not None and not track.contradiction and _have_same_digits(track.scan, sure)
        return {
            "crossings": ((track.mesh.points.astype(float) + 0.5) / track.mesh.frame).round(4).tolist(),
            "sure_of": _identify(sure) if sure and track.is_sure and not track.may_have_changed else None,
            "is_rechecking": is_same and not self._has_been_lost,
        }

    def _take(self) -> dict[str, Any]:
        if self._latest is None or self._is_superseded:
            raise NoGridError(say.NOTHING_READ_YET())
        track = self._latest
        if self._sure and track.is_sure and not track.may_have_changed:
            return describe_scans([self._sure])
        return describe_scans([track.contradiction or track.scan])


def _identify(scan: Scan) -> str:
    """Return a text that changes whenever an answer could. A killer may have no digits, so its layout is part of it."""
    board = scan.reading.board
    parts = [str(board), *sorted(_list_doubts(scan))]
    if board.layout != CLASSIC:
        parts.append(repr(board.layout))
    return " ".join(parts)


def _list_doubts(scan: Scan) -> set[str]:
    return {doubt.cell for doubt in scan.reading.doubts}


def _have_same_digits(first: Scan, second: Scan) -> bool:
    """Tell whether two Scans are of one kind of puzzle, with the same digit in each cell."""
    one, other = first.reading.board, second.reading.board
    return (one.digits, one.layout) == (other.digits, other.layout)


def _parse_frame(query: Mapping[str, str], body: bytes) -> tuple[Pixels, float]:
    try:
        rgba = np.frombuffer(body, np.uint8).reshape(-1, int(query["width"]), 4)
        seconds = int(query["milliseconds"]) / 1000
    except (KeyError, ValueError, OverflowError) as error:
        raise MismatchError(say.UNKNOWN_FRAME()) from error
    if not all(_MIN_SIDE <= side <= _MAX_SIDE for side in rgba.shape[:2]):
        raise MismatchError(say.FRAME_SIZE(least=_MIN_SIDE, most=_MAX_SIDE))
    return cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR), seconds
