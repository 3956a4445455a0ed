"""A track: one puzzle in front of the camera, with all that has been seen of it."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Flags, Pixels
from ...reading.agreement import measure_agreement
from ...reading.detection.mesh import Mesh
from ...reading.detection.tracking import Template
from ...reading.pooling import MIN_SURE, View, measure_clarity, pool_views, rate_views, weigh_views
from ...reading.recognition.evidence import Evidence
from ...scan import Scan, decode_again

PATIENT_READINGS = 5
"""After this many readings, what is still in doubt will not be settled by holding still."""
_MAX_VIEWS = 6
_RECENCY = 0.8
"""A view is worth this share of the next when one has to go, so that the pool keeps up with the player."""
_MIN_RULES_WEIGHT = 0.5
"""A frame shows the rules clearly if its cells have this share of the weight of the best views of them."""
_MAX_ABSENCE = 1.0
"""For this many seconds a grid that was lost, as in one shaken frame, is looked for where it was."""


class Track:
    """`scan` is the pooled reading, with its best frame as the backdrop.

    `last_mesh` is where it was last seen, and `mesh` is the same, or None while it is out of sight.
    """

    def __init__(self, scan: Scan, grey: Pixels, seconds: float) -> None:
        self.scan = scan
        self.mesh: Mesh | None = None
        self.seconds = seconds
        """When the best frame was taken."""
        self.readings = 0
        self.read_at = seconds
        """When it was last read."""
        self.is_sure = False
        """Whether the reading has stood through a further frame, and more frames would add nothing to it."""
        self.speed = 0.0
        """How fast its fastest corner moves, in cells a second."""
        self.is_disturbed = False
        """Whether any cells look other than when it was last read, if only because something lies on them."""
        self._unverified = self._overruled = np.zeros(len(get_evidence(scan).classes), bool)
        """The cells that may have changed since the last reading, and those where the pool went against it."""
        self.contradiction: Scan | None = None
        """The last frame's own Scan, if the pool went against it. The pool may then be of a paper that has gone."""
        self._views: list[View] = []
        self._best: View | None = None
        self.add(scan, grey, seconds)

    @property
    def evidence(self) -> Evidence:
        """The pooled evidence."""
        return get_evidence(self.scan)

    @property
    def may_have_changed(self) -> bool:
        """Whether the paper may no longer hold what `scan` says, so that no answer must be drawn on it."""
        return bool((self._unverified | self._overruled).any())

    def compare(self, scan: Scan) -> float:
        """Return how well one frame's Scan agrees with this puzzle, which is 0 if it is another."""
        if (
            self.is_sure
            and scan.reading.is_settled
            and scan.reading.outcome.solution != self.scan.reading.outcome.solution
        ):
            return 0
        return measure_agreement(self.evidence, get_evidence(scan))

    def add(self, scan: Scan, grey: Pixels, seconds: float) -> None:
        """Pool one frame's Scan with the others, and follow the grid on from that frame."""
        assert scan.backdrop
        self.mesh = self.last_mesh = self._earlier_mesh = scan.backdrop.mesh
        self._template, self._seen_at = Template(grey, self.mesh), seconds
        self.is_disturbed = False
        self.readings += 1
        self.read_at = seconds

        views = [*self._views, View(get_evidence(scan), measure_clarity(grey, self.mesh))]
        weights, before = weigh_views(views), self.scan
        ratings = rate_views(weights)
        if self._best not in views or ratings[-1] >= ratings[views.index(self._best)]:
            self._best, self.scan, self.seconds = views[-1], scan, seconds
        if len(views) > _MAX_VIEWS:
            worth = (weights / weights.sum(axis=0)).max(axis=1) * _RECENCY ** np.arange(len(views))[::-1]
            del views[int(worth[:-1].argmin())]
        self._views = views
        if len(views) > 1:
            self.scan = decode_again(replace(self.scan, content=pool_views(views)), (), scan.rules)
            now, earlier = self.scan.reading.board, before.reading.board
            self.is_sure = self._is_complete() and (now.digits, now.layout) == (earlier.digits, earlier.layout)
        self._overruled = self._find_overruled_cells(scan) | self._find_overruled_layout(scan)
        # A blurred frame misses faint shading, so only a clear one can say that the rules are others.
        self._overruled |= weights[-1].mean() > _MIN_RULES_WEIGHT and self._has_other_rules(scan)
        self.contradiction = scan if self._overruled.any() else None
        self._unverified = np.zeros_like(self._unverified)

    def is_near(self, seconds: float) -> bool:
        """Tell whether it is in sight, or was a moment ago. After that, only another reading finds it again."""
        return self.mesh is not None or seconds - self._seen_at < _MAX_ABSENCE

    def give_way(self) -> None:
        """Stop following it, since a reading has found another puzzle instead."""
        self.mesh, self._seen_at = None, -math.inf

    def follow(self, grey: Pixels, seconds: float) -> None:
        """Move the mesh on to a later frame, or lose it."""
        before, earlier = self.last_mesh, self._earlier_mesh.resized_to(self.last_mesh.frame)
        # A hand that moves fast goes on moving, so a second try looks further along its way.
        match = self._template.match(grey, before) or self._template.match(
            grey, replace(before, points=2 * before.points - earlier.points)
        )
        if match is None:
            # What comes back into sight may be another puzzle that is very like it.
            self.mesh, self._unverified = None, np.ones_like(self._unverified)
            return
        self.mesh, self.last_mesh, self._earlier_mesh = match.mesh, match.mesh, before
        moved = np.linalg.norm(match.mesh.corners - before.resized_to(match.mesh.frame).corners, axis=1).max()
        self.speed = (self.speed + moved / match.mesh.cell_size / max(seconds - self._seen_at, 0.01)) / 2
        self._seen_at = seconds
        self.is_disturbed = match.changes.is_disturbed
        self._unverified = (self._unverified & ~match.changes.same) | match.changes.rewritten

    def _find_overruled_cells(self, scan: Scan) -> Flags:
        """Return where one frame's clear reading lost to earlier frames, which may be of a paper that has gone."""
        seen, pooled = np.array(scan.reading.board.digits), np.array(self.scan.reading.board.digits)
        is_clear = get_evidence(scan).confidence > MIN_SURE
        # Glare makes a blank of a digit, so a blank counts only where following has seen a change too.
        return np.asarray((seen != pooled) & is_clear & ((seen > 0) | self._unverified | self._overruled))

    def _find_overruled_layout(self, scan: Scan) -> Flags:
        """Return the cells that one frame puts in another cage or region than the pool does, with no doubt of it."""
        seen, pooled = scan.reading.board.layout, self.scan.reading.board.layout
        doubted = scan.reading.find_doubted("wall", "sum", "hidden")
        overruled = np.zeros(len(seen.cells), bool)
        cages = [cage.cells for cage in seen.cages if cage not in pooled.cages]
        regions = [region.cells for region in seen.boxes if region not in pooled.boxes]
        for cells in cages + regions:
            if doubted.isdisjoint(cells):
                overruled[list(cells)] = True
        return overruled

    def _has_other_rules(self, scan: Scan) -> bool:
        """Tell whether one frame shows another kind of puzzle than the pool does, such as one without its diagonals."""
        return scan.reading.board.layout.rules != self.scan.reading.board.layout.rules

    def _is_complete(self) -> bool:
        """Handwriting that is still doubtful after several frames is so on the paper, and the answer will say so."""
        reading = self.scan.reading
        if self.readings < PATIENT_READINGS:
            return reading.is_settled
        return reading.outcome.solution is not None and reading.doubtful_clues <= reading.find_doubted("kind")


def get_evidence(scan: Scan) -> Evidence:
    """Return the evidence of a Scan that was made from pixels."""
    assert isinstance(scan.content, Evidence)
    return scan.content
