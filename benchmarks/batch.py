"""python -m benchmarks.batch FOLDER: does a long run grow in memory, and does a second worker pay?"""

import argparse
import os
import tempfile
from itertools import cycle, islice
from pathlib import Path

from .processes import SUDOKULENS, Cost, cost_of
from .truth import photos_in


def run(photos: list[Path], count: int, jobs: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "photos")
        folder.mkdir()
        for number, photo in enumerate(islice(cycle(photos), count)):
            (folder / f"{number}{photo.suffix}").symlink_to(photo.resolve())
        cost = cost_of([*SUDOKULENS, "solve", folder, "--json", "--jobs", str(jobs)], Path(scratch))
    print(
        f"{count} photos, --jobs {jobs}: {count / cost.seconds:.1f} a second, largest process {cost.megabytes:.0f} MB",
        flush=True,
    )
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.batch", description=__doc__)
    parser.add_argument("folder", type=Path, help="photos that can be read; they are repeated as often as needed")
    photos = photos_in(parser.parse_args().folder)
    if not photos:
        parser.error("The folder has no photos.")
    os.environ.pop("OPENCV_FOR_THREADS_NUM", None)
    one, two = run(photos, 400, 1), run(photos, 400, 2)
    short, long = run(photos, 200, 2), run(photos, 2000, 2)
    print(
        f"two workers: {one.seconds / two.seconds:.2f} times the rate; "
        f"ten times the photos: {long.megabytes / short.megabytes:.2f} times the memory"
    )


if __name__ == "__main__":
    main()
