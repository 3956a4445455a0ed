"""python -m benchmarks.memory FOLDER: does memory stay flat when a run has ten times the photos, or the pages?"""

import argparse
import random
import tempfile
from pathlib import Path

from .batch import link_photos
from .processes import SUDOKULENS, cost_of
from .truth import photos_in

_PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"
_PER_PAGE = 4
_PHOTOS, _PAGES = (200, 2000), (30, 300)


def write_list(folder: Path, pages: int) -> Path:
    """Write enough puzzles for a book, which are one puzzle with its digits renamed."""
    chance, digits, path = random.Random(pages), "123456789", folder / f"{pages}-pages.sdm"
    renamings = (str.maketrans(digits, "".join(chance.sample(digits, len(digits)))) for _ in range(pages * _PER_PAGE))
    path.write_text("\n".join(map(_PUZZLE.translate, renamings)))
    return path


def measure(command: str, source: Path, *options: str, statuses: tuple[int, ...] = (0,)) -> None:
    cost = cost_of([*SUDOKULENS, command, source, *options], source.parent, statuses=statuses)
    line = " ".join([command, source.name, *options])
    print(f"{line}: {cost.seconds:.1f} s, largest process {cost.megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("folder", type=Path, help="photos that can be read; they are repeated as often as needed")
    photos = photos_in(parser.parse_args().folder)
    if not photos:
        parser.error("The folder has no photos.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for count in _PHOTOS:
            measure("solve", link_photos(photos, count, folder), "--json", "--jobs", "2", statuses=(0, 3, 4))
        # One job keeps all the work, and so all the growth, in one process.
        for pages in _PAGES:
            book = folder / f"{pages}-pages.pdf"
            measure("print", write_list(folder, pages), "-o", book.name, "--per-page", str(_PER_PAGE), "--jobs", "1")
            measure("read", book, "--format", "table", "--jobs", "1")
            measure("solve", book, "-o", "solved.pdf", "--jobs", "1")
        print(f"solved.pdf: {(folder / 'solved.pdf').stat().st_size / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
