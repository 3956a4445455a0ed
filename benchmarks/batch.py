"""python -m benchmarks.batch FOLDER: does a long run grow in memory, and does a second worker pay?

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


def measure_growth(photos: list[Path], scratch: Path) -> None:
    folders = {count: link_photos(photos, count, scratch) for count in (200, 400, 2000)}

    def run(count: int, jobs: int) -> Cost:
        cost = solve_all(SUDOKULENS, folders[count], ("--jobs", str(jobs)))
        rate = f"{count / cost.seconds:.1f} a second"
        print(f"{count} photos, --jobs {jobs}: {rate}, largest process {cost.megabytes:.0f} MB", flush=True)
        return cost

    one, two = run(400, 1), run(400, 2)
    short, long = run(200, 2), run(2000, 2)
    print(
        f"two workers: {one.seconds / two.seconds:.2f} times the rate; "
        f"ten times the photos: {long.megabytes / short.megabytes:.2f} times the memory"
    )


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
    parser.add_argument("--count", type=int, default=200, help="with --against, the photos in a run (default 200)")
    parser.add_argument("--list", type=Path, help="with --against, a list of typed puzzles to compare on as well")
    arguments = parser.parse_args()
    photos = photos_in(arguments.folder)
    if not photos:
        parser.error("The folder has no photos.")
    os.environ.pop("OPENCV_FOR_THREADS_NUM", None)
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.against is None:
            measure_growth(photos, Path(scratch))
            return
        if not (other := shutil.which(arguments.against)):
            parser.error(f"{arguments.against} is no program.")
        other = str(Path(other).absolute())
        compare(link_photos(photos, arguments.count, Path(scratch)), other)
        if arguments.list:
            compare(arguments.list.resolve(), other)


if __name__ == "__main__":
    main()
