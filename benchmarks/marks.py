"""python -m benchmarks.marks DATA: put one everyday mark on a real photo that was not trained on, and check it."""

import argparse
import multiprocessing
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

import sudokulens
from models.training.boards import list_training_photos, open_photo
from models.training.digit_sets import held_out_writers
from models.training.synthetic import mishaps
from models.training.synthetic.camera import compressed
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Labels
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.pen import Pen
from models.training.synthetic.player import BLUE_PEN, Player
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.mesh import Mesh, frame_of

from .doubts import print_earnings
from .retouching import FRAME, cut_cell, retouch
from .scoring import Score
from .truth import Truth
from .unseen_marks import DOODLES, OBJECTS

_DIGITS = ("clue", "right entry", "wrong entry")
_ANYWHERE = (*_DIGITS, "blank")
_MISHAPS = {"pen": mishaps.lay_pen, "finger": mishaps.lay_finger, "pen's shadow": mishaps.cast_pen_shadow}
_MISHAPS |= {"highlighter": mishaps.highlight, "blot": mishaps.drop_blot}
TRAINED = {
    "ring": _DIGITS,
    "strike": _DIGITS[1:],
    "overwrite": _DIGITS[1:],
    "pencil marks": ("blank",),
    **dict.fromkeys(["glare", *_MISHAPS], _ANYWHERE),
}
"""Each kind of mark that training has, with the cells that it is aimed at."""
UNSEEN = dict.fromkeys([*DOODLES, *OBJECTS], _ANYWHERE)
_LONGEST_SIDE = 1280


class Trial(NamedTuple):
    """A photo with one mark of a `kind` on `cell`, and what a person would read in it."""

    kind: str
    target: str
    cell: int
    photo: Pixels
    truth: Truth


def make_trials(path: Path, truth: Truth, writers: ScriptSource, repeats: int) -> Iterator[Trial]:
    """Yield each kind of mark on one photo. The targets take turns, so that each comes up about as often."""
    photo, mesh = open_photo(path)
    solution = str(sudokulens.solve(sudokulens.Board.parse(truth.givens)).solution)
    if mesh is None or not solution.isdigit():
        return
    scale = min(_LONGEST_SIDE / max(photo.shape), 1)
    photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    mesh = mesh.resized_to(frame_of(photo))
    for kind, targets in (TRAINED | UNSEEN).items():
        for repeat in range(repeats * (2 if kind == "ring" else 1)):
            chance, marked = Chance(f"{path.name} {kind} {repeat}"), photo.copy()
            target = chance.choice(targets)
            if prepared := _prepare_cell(chance, marked, mesh, truth, solution, target, writers):
                cell, entries = prepared
                marked, entry = _mark(chance, marked, mesh, cell, kind, entries[cell], writers)
                yield Trial(
                    kind, target, cell, compressed(marked, 90), replace(truth, entries=_put(entries, cell, entry))
                )


def _put(board: str, cell: int, mark: str) -> str:
    return board[:cell] + mark + board[cell + 1 :]


def _prepare_cell(
    chance: Chance, photo: Pixels, mesh: Mesh, truth: Truth, solution: str, target: str, writers: ScriptSource
) -> tuple[int, str] | None:
    """Return a cell of the target's kind, and the entries. An entry is written in if the photo has none to use."""
    if target == "clue":
        return chance.choice([cell for cell in CLASSIC.cells if truth.givens[cell] != "."]), truth.entries
    written = [cell for cell in CLASSIC.cells if truth.entries[cell] == solution[cell]]
    if target == "right entry" and written:
        return chance.choice(written), truth.entries
    if target == "wrong entry" and len({solution[cell] for cell in written}) > 1:
        cell = chance.choice(written)
        source = chance.choice([other for other in written if solution[other] != solution[cell]])
        with retouch(photo, mesh, source) as page:
            digit = cut_cell(page, source).copy()
        with retouch(photo, mesh, cell) as page:
            cut_cell(page, cell)[:] = digit
        return cell, _put(truth.entries, cell, solution[source])
    blanks = [cell for cell in CLASSIC.cells if truth.givens[cell] == truth.entries[cell] == "."]
    if not blanks:
        return None
    cell = chance.choice(blanks)
    if target == "blank":
        return cell, truth.entries
    mark = solution[cell] if target == "right entry" else chance.choice([d for d in "123456789" if d != solution[cell]])
    with retouch(photo, mesh, cell) as page:
        pen = Pen(chance, Hand(writers(chance), height=0.55), FRAME.layer(), FRAME, cell)
        pen.write_entry(int(mark))
        Player(pen.hand, (95, 95, 95)).lay_ink(chance, page, FRAME, pen.layer)
    return cell, _put(truth.entries, cell, mark)


def _mark(
    chance: Chance, photo: Pixels, mesh: Mesh, cell: int, kind: str, entry: str, writers: ScriptSource
) -> tuple[Pixels, str]:
    """Return the photo with a mark, and the entry that the cell then holds."""
    labels = Labels(Content.of("." * FRAME.count))
    if kind == "glare":
        return mishaps.add_glare(chance, photo, mesh.points, cell, labels), entry
    hand = Hand(writers(chance), height=0.6, pen_width=chance.uniform(0.03, 0.06))
    pen = Pen(chance, hand, FRAME.layer(), FRAME, cell)
    with retouch(photo, mesh, cell) as page:
        if kind in _MISHAPS:
            _MISHAPS[kind](chance, page, FRAME, cell, labels)
        elif kind in OBJECTS:
            OBJECTS[kind](chance, page, cell)
        elif kind in DOODLES:
            offset = chance.arrays.normal(0, 0.06, 2)
            for path in DOODLES[kind]:
                pen.trace(np.array(path) * chance.uniform(0.9, 1.1) + offset)
        elif kind == "ring":
            pen.ring()
        elif kind == "strike":
            pen.strike()
            entry = "."
        elif kind == "overwrite":
            entry = chance.choice([digit for digit in "123456789" if digit != entry])
            pen.write_entry(int(entry), strength=1.2, boldness=1.3)
        else:
            pen.write_notes(
                sorted(chance.sample(range(1, 10), chance.randint(1, 3))), chance.choice(("top", "middle")), 0.4
            )
        Player(hand, chance.choice((BLUE_PEN, (25, 25, 25), (40, 40, 180)))).lay_ink(chance, page, FRAME, pen.layer)
    return photo, entry


def run_trials(photo: tuple[Path, Truth], repeats: int) -> list[tuple[Trial, sudokulens.Scan | None]]:
    """Scan each trial of one photo. The pixels are left behind, and a refusal gives None."""
    scanned = []
    for trial in make_trials(*photo, _writers, repeats):
        try:
            scan = replace(sudokulens.scan(trial.photo), backdrop=None)
        except sudokulens.NoGridError:
            scan = None
        scanned.append((trial._replace(photo=np.zeros(0)), scan))
    return scanned


def count_trial(trial: Trial, scan: sudokulens.Scan | None) -> Counter[str]:
    """Return how one trial is counted."""
    score = Score()
    if scan is None:
        score.refused(trial.kind, "")
    else:
        result = scan.check()
        score.add(trial.kind, result, trial.truth)
        is_read = str(result.board)[trial.cell] == (
            trial.truth.givens[trial.cell] + trial.truth.entries[trial.cell]
        ).strip(".").ljust(1, ".")
        score.counts["read"] = is_read and CLASSIC.name(trial.cell) not in result.doubtful
    return score.counts


_writers: ScriptSource


def main() -> None:
    global _writers  # Forked workers inherit it.
    parser = argparse.ArgumentParser(prog="python -m benchmarks.marks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    parser.add_argument("--repeats", type=int, default=1, help="trials of each kind on each photo")
    parser.add_argument("--every", type=int, default=1, help="use one photo in this many")
    parser.add_argument("--earnings", action="store_true", help="also show what each doubt rule earns")
    arguments = parser.parse_args()
    _writers = held_out_writers(arguments.data / "digits")
    photos = list_training_photos(arguments.data / "photos" / "train", calibration=True)
    photos = [photo for photo in photos if photo[0].parent.name != "random-digits"][:: arguments.every]
    cv2.setNumThreads(1)
    with multiprocessing.get_context("fork").Pool() as pool:
        scanned = [each for part in pool.imap(partial(run_trials, repeats=arguments.repeats), photos) for each in part]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for trial, scan in scanned:
        counts = count_trial(trial, scan)
        for name in (trial.kind, "All trained" if trial.kind in TRAINED else "All unseen", "All"):
            totals[name].update(counts)
    print(f"{len(photos)} photos\n| Mark | Trials | Cell read with no doubt | Wrong without a doubt | Refused |")
    for name in [*TRAINED, "All trained", *UNSEEN, "All unseen", "All"]:
        counts = totals[name]
        share = counts["read"] / counts["puzzles"]
        print(
            f"| {name} | {counts['puzzles']} | {share:.0%} | {counts['wrong without a doubt']} | {counts['refused']} |"
        )
    if arguments.earnings:
        print_earnings([(scan, trial.truth) for trial, scan in scanned if scan])


if __name__ == "__main__":
    main()
