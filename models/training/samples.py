"""python -m models.training.samples: redraw the pictures in sample_images/."""

from pathlib import Path

import cv2

from benchmarks.truth import Truth
from sudokulens.puzzle.layout import CLASSIC

from .synthetic.camera import shadowed
from .synthetic.chance import Chance
from .synthetic.content import Content
from .synthetic.newspaper import make_puzzle, photograph, print_page

FOLDER = Path(__file__).parents[2] / "sample_images"


def _half_finished(chance: Chance, givens: str, solution: str) -> tuple[str, tuple[int, ...]]:
    """Entries with one slip that breaks no rule yet, and some cells with pencil marks."""
    blanks = chance.sample([cell for cell in range(81) if givens[cell] == "."], givens.count("."))
    filled, left = blanks[:24], blanks[24:]
    board = [solution[cell] if cell in filled or givens[cell] != "." else "." for cell in range(81)]
    slip, digit = next(
        (cell, digit)
        for cell in left
        for digit in "123456789"
        if digit != solution[cell] and all(board[peer] != digit for peer in CLASSIC.peers[cell])
    )
    entries = "".join(digit if cell == slip else board[cell] if cell in filled else "." for cell in range(81))
    return entries, tuple(left[-4:])


def main() -> None:
    for name, roll, tilt, bend in (
        ("newspaper", 3, 16, 0.08),
        ("folded", -9, 24, 0.42),
        ("half-finished", -2, 12, 0.12),
    ):
        chance = Chance(name)
        givens, solution = make_puzzle(chance)
        entries, notes = _half_finished(chance, givens, solution) if name == "half-finished" else ("." * 81, ())
        photo = photograph(
            chance, print_page(chance, [Content.of(givens, entries, notes)]), 1000, roll, tilt, bend
        ).photo
        if name == "folded":
            photo = shadowed(chance, photo, 0.3)
        cv2.imwrite(str(FOLDER / f"{name}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 85])
        (FOLDER / f"{name}.truth").write_text(Truth(givens, entries).as_text())


if __name__ == "__main__":
    main()
