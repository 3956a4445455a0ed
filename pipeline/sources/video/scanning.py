"""Scans a video file, which gives one Scan for each puzzle that it shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...errors import EmptyPageError, NoGridError
from ...inputs.arrays import Pixels
from ...inputs.clips import Clip, open_frames
from ...inputs.limits import check_video_puzzles
from ...reading.detection.mesh import Mesh
from ...reading.options import ScanOptions
from ...result import Footage
from ...scan import Scan, revise
from ...text import pictures as say
from ...text.message import Message
from ..books import is_books_solution
from .track import Track
from .watching import Watcher

_MIN_TOLD_REFUSALS = 3
"""A grid that is refused in fewer frames than this was only badly filmed."""


def scan_clip(clip: Clip, source: str | None, options: ScanOptions) -> Iterator[Scan]:
    """Yield the puzzles that the options ask for, which are numbered as they first appear. The default is all."""
    watcher = Watcher(replace(options, grid="all"), source)
    trails: dict[Track, dict[int, Mesh]] = defaultdict(dict)
    refusals: Counter[tuple[bool, Message]] = Counter()
    last_change: tuple[list[Track], Pixels, float] | None = None
    with open_frames(clip) as frames:
        for index, frame in enumerate(frames):
            seconds = index / frames.rate
            watcher.follow(frame, seconds)
            if watcher.wants_reading(seconds):
                followed = watcher.in_sight
                watcher.read(frame, seconds)
                for track in set(followed) - set(watcher.in_sight):
                    # It was followed onto a puzzle so like it that only reading tells them apart, nobody knows when.
                    last_known = round(track.read_at * frames.rate)
                    trails[track] = {each: mesh for each, mesh in trails[track].items() if each <= last_known}
                check_video_puzzles(len(watcher.tracks))
                if watcher.refusal:
                    refusals[not isinstance(watcher.refusal, EmptyPageError), watcher.refusal.message] += 1
            for track in watcher.tracks:
                if track.mesh and not track.may_have_changed:
                    trails[track][index] = track.mesh
            if changed := [track for track in watcher.in_sight if track.may_have_changed or track.is_disturbed]:
                last_change = changed, frame, seconds
    # The clip may end, or turn away, before a digit that was just written is due to be read.
    if last_change:
        changed, frame, seconds = last_change
        if any(track.read_at < seconds for track in changed):
            watcher.read(frame, seconds)
    puzzles = watcher.list_puzzles()
    if not puzzles:
        # What was wrong with a grid says more than that most frames had none.
        _, reason = max(refusals, key=lambda refusal: (refusal[0], refusals[refusal]))
        raise NoGridError(say.NO_FRAME_READ(reason=reason))
    left_out = tuple(
        say.FRAMES_LEFT_OUT(reason=reason)
        for reason, count in watcher.refused_puzzles.items()
        if count >= _MIN_TOLD_REFUSALS
    )
    unsolved = [track for track in puzzles if not _shows_solution(track.scan)]
    if 0 < len(unsolved) < len(puzzles):
        puzzles, left_out = unsolved, (*left_out, say.FILMED_SOLUTION_LEFT_OUT())
    for number in replace(options, grid=options.grid or "all").choose_grids(len(puzzles), 1):
        track = puzzles[number - 1]
        scan = track.scan
        assert scan.backdrop
        numbered = replace(
            scan,
            place=scan.place._replace(grid=number, grids=len(puzzles)),
            advice=None if scan.reading.is_settled else scan.advice,
            backdrop=scan.backdrop._replace(footage=Footage(clip, track.seconds, trails[track])),
            warnings=scan.warnings + left_out + frames.warnings,
        )
        yield revise(numbered, options.corrections)


def _shows_solution(scan: Scan) -> bool:
    """Tell whether a filmed grid is a printed solution. One that is all clues is, even on a screen."""
    return is_books_solution(scan) or all(scan.reading.board.givens.digits)
