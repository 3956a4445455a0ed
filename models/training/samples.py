"""python -m models.training.samples: redraw the pictures in sample_images/."""

import json
from pathlib import Path

import cv2
import numpy as np

import sudokulens
from benchmarks.truth import Truth
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC

from .synthetic.camera import shadowed
from .synthetic.canvas import stamp
from .synthetic.chance import Chance
from .synthetic.content import Content
from .synthetic.faces import PLAIN_FACE, printed
from .synthetic.frame import Frame
from .synthetic.newspaper import make_puzzle, photograph, plain_player, print_page
from .synthetic.ruling import Ruling, shade
from .synthetic.typesetting import NoteStyle, Type
from .synthetic.variant_pages import make_jigsaw, make_killer, print_variant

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


def draw_newspapers() -> None:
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
        _save_photo(name, photo)
        (FOLDER / f"{name}.truth").write_text(Truth(givens, entries).as_text())


def draw_variants() -> None:
    """Draw a killer and a jigsaw. The truth of each is its solved record."""
    for name, make in (("killer", make_killer), ("jigsaw", make_jigsaw)):
        chance = Chance(name)
        board, _ = make(chance)
        _save_photo(name, photograph(chance, print_variant(chance, board, plain_player(chance), False), 1100).photo)
        record = sudokulens.solve(board).to_dict()
        truth = {key: record[key] for key in ("size", "rules", "box", "regions", "cages", "givens", "solution")}
        (FOLDER / f"{name}.json").write_text(json.dumps(truth) + "\n")


def draw_app() -> None:
    """Draw a screenshot of a game in progress, with the player's digits in blue and a row and a column lit."""
    chance, frame = Chance("app"), Frame(36, 36, 72)
    givens, solution = make_puzzle(chance)
    entries, noted = _half_finished(chance, givens, solution)
    screen = np.full((720, 720, 3), 255, np.uint8)
    row, column = np.divmod(np.arange(frame.count), frame.columns)
    shade(screen, frame, (row == 2) | (column == 4), (250, 236, 226))
    Ruling((90, 70, 55), thin_strength=0.3).draw(chance, screen, frame)
    for board, colour in ((givens, (70, 50, 40)), (entries, (220, 110, 30))):
        digits = {cell: int(mark) for cell, mark in enumerate(board) if mark != "."}
        Type(colour=colour, height=0.5).draw(chance, screen, frame, digits, worn=0)
    layer, notes = frame.layer(), {}
    for cell in sorted(noted):
        marks = sorted(set(CLASSIC.digits) - {int(givens[peer]) for peer in CLASSIC.peers[cell] if givens[peer] != "."})
        notes[CLASSIC.name(cell)] = "".join(map(str, marks))
        for mark in NoteStyle("keypad", 0.18, (0.3, 0.3), 0).place(chance, frame, cell, marks):
            stamp(layer, printed(PLAIN_FACE, str(mark.symbol), 0.18 * frame.cell), mark.x, mark.y)
    frame.paint(screen, layer, (120, 105, 95))
    cv2.imwrite(str(FOLDER / "app.png"), screen)
    (FOLDER / "app.truth").write_text(Truth(givens, entries).as_text())
    (FOLDER / "app.notes").write_text("".join(f"{name} {marks}\n" for name, marks in notes.items()))


def _save_photo(name: str, photo: Pixels) -> None:
    cv2.imwrite(str(FOLDER / f"{name}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 85])


def main() -> None:
    draw_newspapers()
    draw_variants()
    draw_app()


if __name__ == "__main__":
    main()
