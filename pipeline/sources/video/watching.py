"""Watches a run of frames: follows the known puzzles in every one, and reads a few."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace

import cv2

from ...errors import EmptyPageError, NoGridError
from ...inputs.arrays import Pixels
from ...inputs.pages import Page
from ...reading.agreement import measure_agreement
from ...reading.options import ScanOptions
from ...scan import Scan, scan_page
from ...text.message import Message
from .track import Track

# These are the seconds between the end of one reading and the next.
_WHILE_SEARCHING = 0.12
_WHILE_UNSURE = 0.25
_AFTER_A_CHANGE = 1.0
_AT_LEAST_EVERY = 3.0

_MIN_FOLLOWING_RATIO, _MIN_QUIET_FOLLOWING_RATIO = 4, 20
"""The outline stands still during a reading. So a puzzle that is sure is followed for at least the first of these
times as long as it was read, and the second while nothing on it changes."""
_EAGER_READINGS = 12
"""A puzzle that is still in doubt after this many readings is read less often, since more of the same will not help."""
MAX_STEADY_SPEED = 3.0
"""A grid that moves faster, in cells a second, is likely to be blurred."""


class Watcher:
    """Is shown frames in order. `tracks` has every puzzle so far, and `refusal` says why the last reading had none.

    The options' `grid` is "all" to read every puzzle of a frame, or None for the main one.
    """

    def __init__(self, options: ScanOptions, source: str | None = None) -> None:
        self._options, self._source = replace(options, corrections=()), source
        self.tracks: list[Track] = []
        self.refusal: NoGridError | None = None
        self.refused_puzzles: Counter[Message] = Counter()
        """How often each reason was given for not answering a grid that had been read, such as its unknown rules."""
        self._read_at = -math.inf
        self._resumed_at: float | None = -math.inf
        """The time of the first frame after the last reading. A camera's frames go by while one is being read."""

    @property
    def in_sight(self) -> list[Track]:
        """The puzzles that the last frame showed."""
        return [track for track in self.tracks if track.mesh]

    def follow(self, frame: Pixels, seconds: float) -> None:
        """Find the puzzles that were in sight in a later BGR frame, which may be a reduced one."""
        if self._resumed_at is None:
            self._resumed_at = seconds
        if tracks := [track for track in self.tracks if track.is_near(seconds)]:
            grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
            for track in tracks:
                track.follow(grey, seconds)

    def wants_reading(self, seconds: float) -> bool:
        """Tell whether a frame at this time would be worth reading."""
        if self._resumed_at is None:
            return False
        reading_time = self._resumed_at - self._read_at
        pause = min((_choose_pause(track, reading_time) for track in self.in_sight), default=_WHILE_SEARCHING)
        return seconds - self._resumed_at >= pause

    def read(self, frame: Pixels, seconds: float) -> None:
        """Read a BGR frame, which must not change afterwards, and pool each puzzle in it with its earlier views."""
        self._read_at, self._resumed_at, self.refusal = seconds, None, None
        try:
            outcomes = list(scan_page(Page(pixels=frame), self._source, self._options))
        except NoGridError as error:
            # The error is made anew, since its traceback holds the frame.
            self.refusal = (EmptyPageError if isinstance(error, EmptyPageError) else NoGridError)(*error.args)
            return
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        for outcome in outcomes:
            if isinstance(outcome, Scan):
                self._pool(outcome, grey, seconds)
            else:
                self.refusal = outcome
                self.refused_puzzles[outcome.message] += 1

    def list_puzzles(self) -> list[Track]:
        """Return the tracks that are puzzles of their own, and not a poor frame's misreading of another."""
        # A grid that is refused again and again may slip through in a frame too blurred to show why.
        refusals = max(self.refused_puzzles.values(), default=0)
        believed = [each for each in self.tracks if each.scan.reading.is_settled or each.readings >= refusals]
        ranked = sorted(believed, key=lambda each: (each.scan.reading.is_settled, each.readings), reverse=True)
        kept = ranked[:1]
        for track in ranked[1:]:
            is_new = not any(measure_agreement(track.evidence, other.evidence) for other in kept)
            if track.is_sure or (is_new and (track.readings > 1 or track.scan.reading.outcome.solution)):
                kept.append(track)
        return [track for track in self.tracks if track in kept]

    def _pool(self, scan: Scan, grey: Pixels, seconds: float) -> None:
        agreements = {track: track.compare(scan) for track in self.tracks}
        if any(agreements.values()):
            track = max(agreements, key=agreements.__getitem__)
            track.add(scan, grey, seconds)
        else:
            self.tracks.append(track := Track(scan, grey, seconds))
        mesh = track.last_mesh
        for other in self.tracks:
            is_replaced = mesh.contains(other.last_mesh.resized_to(mesh.frame).corners.mean(axis=0))
            if other is not track and (is_replaced or self._options.grid != "all"):
                other.give_way()


def _choose_pause(track: Track, reading_time: float) -> float:
    """Return how long after the last reading, which took some seconds, a puzzle that is in sight calls for another."""
    is_steady = track.speed <= MAX_STEADY_SPEED
    soon, later = (_WHILE_UNSURE, _AFTER_A_CHANGE) if is_steady else (_AFTER_A_CHANGE, _AT_LEAST_EVERY)
    if not track.is_sure:
        return soon if track.readings < _EAGER_READINGS else later
    if track.may_have_changed:
        return max(soon, _MIN_FOLLOWING_RATIO * reading_time)
    if track.is_disturbed:
        return max(later, _MIN_FOLLOWING_RATIO * reading_time)
    return max(_AT_LEAST_EVERY, _MIN_QUIET_FOLLOWING_RATIO * reading_time)
