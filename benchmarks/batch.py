"""python -m benchmarks.batch FOLDER: does a second worker pay?

With --against, it compares the rate with that of another `sudokulens` command instead.
"""

import argparse
import os
import shutil
import tempfile
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from .processes import SUDOKULENS, Cost, cost_of
from .truth import photos_in

_OTHER_SETTINGS = ((), ("--jobs", "1"), ("--jobs", "2"), ("--jobs", "3"))
_ROUNDS = 3


def link_photos(photos: list[Path], count: int, scratch: Path) -> Path:
    """Return a new folder of so many photos, repeated as often as needed."""
    folder = scratch / f"{count}-photos"
    folder.mkdir()
    for number, photo in enumerate(islice(cycle(photos), count)):
        (folder / f"{number}{photo.suffix}").symlink_to(photo.resolve())
    return folder


def solve_all(command: Sequence[str], source: Path, setting: Sequence[str]) -> Cost:
    with tempfile.TemporaryDirectory() as overlays:
        return cost_of([*command, "solve", source, "--json", *setting], Path(overlays))


def compare_workers(source: Path) -> None:
    one, two = (solve_all(SUDOKULENS, source, ("--jobs", jobs)).seconds for jobs in ("1", "2"))
    print(f"{source.name}: one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times the rate")


def compare(source: Path, other: str) -> None:
    """Our default and the other command's settings take turns, and the best time of each counts."""
    ours: list[float] = []
    theirs: dict[tuple[str, ...], list[float]] = {setting: [] for setting in _OTHER_SETTINGS}
    for _ in range(_ROUNDS):
        ours.append(solve_all(SUDOKULENS, source, ()).seconds)
        for setting, times in theirs.items():
            times.append(solve_all([other], source, setting).seconds)
    others = ", ".join(f"{' '.join(setting) or 'default'} {min(times):.2f} s" for setting, times in theirs.items())
    best = min(min(times) for times in theirs.values())
    print(f"{source.name}: {min(ours):.2f} s; the other: {others}; {best / min(ours):.2f} times its best rate")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.batch", description=__doc__)
    parser.add_argument("folder", type=Path, help="photos that can be read; they are repeated as often as needed")
    parser.add_argument("--against", metavar="COMMAND", help="another installation's sudokulens program")
    parser.add_argument("--count", type=int, default=400, help="the photos in a run (default 400)")
    parser.add_argument("--list", type=Path, help="with --against, a list of typed puzzles to compare on as well")
    arguments = parser.parse_args()
    photos = photos_in(arguments.folder)
    if not photos:
        parser.error("The folder has no photos.")
    os.environ.pop("OPENCV_FOR_THREADS_NUM", None)
    with tempfile.TemporaryDirectory() as scratch:
        source = link_photos(photos, arguments.count, Path(scratch))
        if arguments.against is None:
            compare_workers(source)
            return
        if not (other := shutil.which(arguments.against)):
            parser.error(f"{arguments.against} is no program.")
        other = str(Path(other).absolute())
        compare(source, other)
        if arguments.list:
            compare(arguments.list.resolve(), other)


if __name__ == "__main__":
    main()
