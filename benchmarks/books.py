"""python -m benchmarks.books: does memory stay flat from a book of 30 pages to one of 300?"""

import random
import tempfile
from pathlib import Path

from .processes import SUDOKULENS, cost_of

_PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"
_PER_PAGE = 4
_COMMANDS = (("read", "--format", "table"), ("solve", "-o", "solved.pdf"))


def write_book(folder: Path, pages: int) -> str:
    """Print a book whose puzzles are one puzzle with its digits renamed, and return the file's name."""
    chance, digits = random.Random(pages), "123456789"
    renamings = (str.maketrans(digits, "".join(chance.sample(digits, len(digits)))) for _ in range(pages * _PER_PAGE))
    (folder / "puzzles.sdm").write_text("\n".join(map(_PUZZLE.translate, renamings)))
    name = f"{pages}.pdf"
    cost = cost_of(
        [*SUDOKULENS, "print", "puzzles.sdm", "-o", name, "--per-page", str(_PER_PAGE), "--jobs", "1"], folder
    )
    print(f"print, {pages} pages: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB", flush=True)
    return name


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        books = {pages: write_book(folder, pages) for pages in (30, 300)}
        for command in _COMMANDS:
            for pages, book in books.items():
                # One job keeps all the work, and so all the growth, in one process.
                cost = cost_of([*SUDOKULENS, *command, book, "--jobs", "1"], folder, statuses=[0])
                print(
                    f"{' '.join(command)}, {pages} pages: {cost.seconds / pages:.2f} s a page, {cost.megabytes:.0f} MB",
                    flush=True,
                )
        print(f"solved.pdf: {(folder / 'solved.pdf').stat().st_size / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
