"""python -m benchmarks.trust DATA: how often `check` is plainly right, asks, or is wrong without saying so.

The trials are pictures in a folder, made once, so any release's program can be measured on the very same ones.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

from models.training.boards import list_training_photos, open_photo
from models.training.digit_sets import calibration_writers, load_mnist_writers, measuring_writers
from models.training.synthetic.chance import Chance
from models.training.synthetic.variant_pages import make_jigsaw, make_killer
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.mesh import Mesh, frame_of

from .apps import shoot_app
from .games import fill_in, photograph_variant, play, repeat_slip, take_wrong_turn
from .hand_copies import photograph_copy
from .light import LIGHTS
from .scoring import Score
from .truth import Truth, labelled_photos
from .wear import SEEN, UNSEEN, leave_old_marks, wear_photo
from .weekend import KINDS, choose_puzzle, photograph_weekend_puzzle

REAL_SETS = (
    *("newspaper", "newspaper-hard", "wild", "unusual", "hand-copied", "pencil", "writers", "scribbled"),
    *("newspaper-filled", "mistakes", "apps", "more-apps", "large", "overlapping", "letters"),
)
TRIAL_SETS = (
    *("one-writer", "repeated-slips", "wrong-turns", "uneven-light", "old-marks", "seen-wear", "unseen-wear"),
    *("one-pen", "two-pens", "notebook"),
    *("killers", "jigsaws", "weekend", "made-up-apps", "covered-apps"),
)
_ONE_WRITER_GRIDS, _TRIALS_OF_A_KIND, _KILLERS, _JIGSAWS, _WEEKEND_PUZZLES = 120, 8, 40, 20, 36
_MADE_UP_APPS, _COVERED_APPS, _COPIES, _LONGEST_SIDE = 100, 40, 60, 1100

Trial = tuple[str, Pixels, Truth]
Base = tuple[Pixels, Mesh, Truth]


class Trials:
    """Makes trials from photos and writers that are for measuring, or else from those that are for `calibrating`."""

    def __init__(self, data: Path, calibrating: bool) -> None:
        self._data, self._calibrating = data, calibrating
        self._writers = (calibration_writers if calibrating else measuring_writers)(data / "digits")
        split = ("train", True) if calibrating else ("test", None)
        self._scans = load_mnist_writers(data / "digits", *split)

    def make(self, name: str) -> Iterator[Trial]:
        """Yield the trials of one set."""
        if name == "one-writer":
            for number in range(_ONE_WRITER_GRIDS):
                photo, _, truth = self._fill_in(number, slips=2 * (number % 2))
                yield f"{number:03}", photo, truth
        elif name in ("repeated-slips", "wrong-turns"):
            for number in range(_ONE_WRITER_GRIDS):
                photo, _, truth = self._fill_in(number, slips=0, habit=name)
                yield f"{number:03}", photo, truth
        elif name == "uneven-light":
            for number, (kind, relight) in enumerate(islice(cycle(LIGHTS.items()), _ONE_WRITER_GRIDS)):
                photo, mesh, truth = self._fill_in(number, slips=2 * (number // 2 % 2))
                yield f"{kind}-{number}", relight(self._seed(name, number), photo, mesh), truth
        elif name == "old-marks":
            for number, habit in enumerate(islice(cycle(("old notes", "old notes", "dots")), _ONE_WRITER_GRIDS)):
                photo, mesh, truth = self._fill_in(number, slips=2 * (number % 2))
                leave_old_marks(self._seed(name, number), photo, mesh, truth, habit, self._writers)
                yield f"{habit}-{number}", photo, truth
        elif name in ("one-pen", "two-pens", "notebook"):
            pens, in_notebook = 1 if name == "one-pen" else 2, name == "notebook"
            for number in range(_COPIES):
                chance = self._seed(name, number)
                yield f"{number:03}", *photograph_copy(chance, self._writers, pens, number % 2, in_notebook)
        elif name in ("killers", "jigsaws"):
            make, count = (make_killer, _KILLERS) if name == "killers" else (make_jigsaw, _JIGSAWS)
            for number in range(count):
                yield f"{number:03}", *photograph_variant(self._seed(name, number), make, self._writers)
        elif name == "weekend":
            for number, kind in enumerate(islice(cycle(KINDS), _WEEKEND_PUZZLES)):
                chance = self._seed(name, number)
                puzzle = choose_puzzle(chance, kind, self._data / "puzzles" / "large")
                yield f"{kind}-{number}", *photograph_weekend_puzzle(chance, puzzle, self._writers)
        elif name in ("made-up-apps", "covered-apps"):
            is_covered = name == "covered-apps"
            for number in range(_COVERED_APPS if is_covered else _MADE_UP_APPS):
                yield f"{number:03}", *shoot_app(self._seed(name, number), is_covered)
        else:
            yield from self._wear(SEEN if name == "seen-wear" else UNSEEN)

    def _wear(self, kinds: dict[str, tuple[str, ...]]) -> Iterator[Trial]:
        filled = [self._fill_in(number, slips=0) for number in range(0, 60, 4)]
        games = cycle(game for game in self._by_hand + filled if _has_room(game[2]))
        for kind in kinds:
            bases = self._unplayed if kind == "typed entries" else games
            for number, base in enumerate(islice(bases, _TRIALS_OF_A_KIND)):
                yield f"{kind}-{number}", *wear_photo(self._seed(kind, number), *base, kind, self._writers)

    def _fill_in(self, number: int, slips: int, habit: str = "") -> Base:
        chance, (photo, mesh, truth) = self._seed("writer", number), self._unplayed[number % len(self._unplayed)]
        photo, entries = photo.copy(), play(chance, truth.givens, truth.solution, slips)
        if habit == "repeated-slips":
            entries = repeat_slip(chance, truth.givens, truth.solution, entries)
        elif habit == "wrong-turns":
            entries = take_wrong_turn(chance, truth.givens, truth.solution)
        fill_in(chance, photo, mesh, entries, self._scans[number % len(self._scans)])
        return photo, mesh, Truth(truth.givens, entries)

    def _seed(self, name: str, number: int) -> Chance:
        return Chance(f"trial {self._calibrating} {name} {number}")

    @cached_property
    def _unplayed(self) -> list[Base]:
        return [base for base in self._open("newspaper") if not base[2].entries.strip(".")]

    @cached_property
    def _by_hand(self) -> list[Base]:
        return self._open("pencil") + ([] if self._calibrating else self._open("writers"))

    def _open(self, name: str) -> list[Base]:
        if self._calibrating:
            photos = list_training_photos(self._data / "photos" / "train" / name, calibration=True)
        else:
            photos = [(path, truths[0]) for path, truths in labelled_photos(self._data / "photos" / "eval" / name)]
        bases = []
        for path, truth in photos:
            photo, mesh = open_photo(path)
            if mesh and truth.solution and "?" not in truth.entries and _is_stored_upright(path, photo):
                scale = min(_LONGEST_SIDE / max(photo.shape), 1)
                photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                bases.append((photo, mesh.resized_to(frame_of(photo)), truth))
        return bases


def _is_stored_upright(path: Path, stored: Pixels) -> bool:
    """Newspaper photos are upright whatever their rotation tags say. Others are used only if they need no turning."""
    return path.parent.name == "newspaper" or np.array_equal(stored, np.asarray(cv2.imread(str(path))))


def _has_room(truth: Truth) -> bool:
    """Tell whether a game has blanks, and enough entries to make a slip from."""
    entries = len(truth.entries) - truth.entries.count(".")
    return entries >= 8 and truth.givens.count(".") > entries


def save_trials(trials: Iterator[Trial], folder: Path) -> None:
    """Write a set of trials. The folder appears only when it is whole."""
    partial = folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    for name, photo, truth in trials:
        cv2.imwrite(str(partial / f"{name}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 90])
        if truth.layout != CLASSIC:
            (partial / f"{name}.json").write_text(truth.as_record())
            continue
        (partial / f"{name}.truth").write_text(truth.as_text())
        if truth.notes is not None:
            (partial / f"{name}.notes").write_text("".join(f"{cell} {marks}\n" for cell, marks in truth.notes.items()))
        if truth.known_solution:
            (partial / f"{name}.solution").write_text(truth.known_solution)
    partial.rename(folder)


def score_program(command: list[str], folder: Path) -> dict[str, Score]:
    """Check every labelled photo of a folder, and return the score of each kind of trial in it."""
    truths = {str(path): truths[0] for path, truths in labelled_photos(folder)}
    run = subprocess.run([*command, "check", "--json", "--no-overlay", *truths], capture_output=True, check=False)
    scores: dict[str, Score] = defaultdict(Score)
    for record in map(json.loads, run.stdout.splitlines()):
        name = Path(record["source"]).stem
        # A trial is named by its number, after its kind if its set has several.
        kinds = name.rsplit("-", 1)[:-1] if folder.name in TRIAL_SETS else []
        for key in (folder.name, *kinds):
            scores[key].add(name, record, truths[record["source"]], merged=folder.name == "wild")
    if scores[folder.name].counts["puzzles"] != len(truths):
        sys.exit(f"{command[0]} did not answer for every photo in {folder}:\n{run.stderr.decode()}")
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trust", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/, photos/ and puzzles/")
    parser.add_argument("--only", choices=REAL_SETS + TRIAL_SETS, nargs="+", default=REAL_SETS + TRIAL_SETS)
    parser.add_argument("--program", help="another installation's sudokulens program, to measure instead")
    parser.add_argument("--trials", type=Path, default=Path("build/trials"), help="where the trials are kept")
    parser.add_argument("--calibrating", action="store_true", help="make trials from the data kept for calibration")
    parser.add_argument("--details", action="store_true", help="also give each kind of wear, and list the failures")
    arguments = parser.parse_args()
    command = [arguments.program] if arguments.program else [sys.executable, "-m", "sudokulens"]
    trials = Trials(arguments.data, arguments.calibrating)
    for name in arguments.only:
        if name in REAL_SETS:
            folder = arguments.data / "photos" / "eval" / name
        else:
            folder = arguments.trials / ("calibrating" if arguments.calibrating else "measuring") / name
            if not folder.exists():
                save_trials(trials.make(name), folder)
        scores = score_program(command, folder)
        whole = scores.pop(name)
        print(f"{name}: {whole.summary()}", flush=True)
        if arguments.details:
            print(*(f"  {kind}: {score.summary()}" for kind, score in scores.items()), sep="\n")
            print(*(f"  {failure}" for failure in whole.failures), sep="\n")


if __name__ == "__main__":
    main()
