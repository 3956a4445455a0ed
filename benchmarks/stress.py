"""python -m benchmarks.stress [--photos FOLDER]: degrade pictures step by step, and see where reading stops."""

import argparse
import multiprocessing
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

import sudokulens
from models.training.boards import list_training_photos
from models.training.synthetic import camera
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import make_puzzle, photograph, print_page
from sudokulens.inputs.arrays import Pixels

from .scoring import Score
from .truth import BLANK, Truth


class Subject(NamedTuple):
    """An undamaged picture, the middle of its grid, and the size of a cell in pixels."""

    photo: Pixels
    centre: tuple[float, float]
    cell: float


def _viewed(chance: Chance, subject: Subject, tilt: float = 0, bend: float = 0) -> Pixels:
    view = camera.View((640, 640), subject.centre, 40 / subject.cell, subject.cell, chance.uniform(0, 360), tilt, bend)
    return camera.project(chance, subject.photo, [], view)[0]


def _shrunk(chance: Chance, subject: Subject, cell: float) -> Pixels:
    return cv2.resize(subject.photo, None, fx=cell / subject.cell, fy=cell / subject.cell, interpolation=cv2.INTER_AREA)


Damage = Callable[[Chance, Subject, float], Pixels]
DAMAGES: dict[str, tuple[Damage, tuple[float, ...]]] = {
    "blur (sigma, cells)": (lambda _, s, sigma: camera.blurred(s.photo, sigma * s.cell), (0.04, 0.07, 0.1, 0.13, 0.17)),
    "size (pixels a cell)": (_shrunk, (20, 14, 11, 9, 7)),
    "tilt (degrees)": (lambda c, s, tilt: _viewed(c, s, tilt=tilt), (30, 45, 55, 65, 72)),
    "warp (cells)": (lambda c, s, bend: _viewed(c, s, bend=bend), (0.2, 0.4, 0.6, 0.9, 1.2)),
    "shadow (light lost)": (
        lambda c, s, depth: camera.noisy(c, camera.shadowed(c, s.photo, depth), 2),
        (0.5, 0.7, 0.8, 0.9, 0.96),
    ),
    "JPEG (quality)": (lambda c, s, quality: camera.compressed(_shrunk(c, s, 28), round(quality)), (30, 15, 8, 4, 1)),
}


def _subject(which: int | tuple[Path, Truth]) -> tuple[Subject, Truth]:
    if isinstance(which, int):
        chance = Chance(f"stress {which}")
        truth = Truth(make_puzzle(chance, chance.randint(24, 36), symmetric=which % 2 == 0)[0])
        shot = photograph(chance, print_page(chance, [Content.of(truth.givens)]), 700, tilt=5)
        photo, corners = shot.photo, shot.crossings[0][[0, 0, -1, -1], [0, -1, -1, 0]]
    else:
        photo, truth = np.asarray(cv2.imread(str(which[0]))), which[1]
        corners = np.array(sudokulens.read(photo).corners)
    x, y = corners.mean(axis=0).tolist()
    return Subject(photo, (x, y), float(np.sqrt(cv2.contourArea(corners.astype(np.float32)))) / 9), truth


def trials(which: int | tuple[Path, Truth]) -> dict[tuple[str, float], Score]:
    """One picture, a generated one's seed or a real one, under every step of every damage."""
    subject, truth = _subject(which)
    label = str(which) if isinstance(which, int) else which[0].name
    scores = {}
    for name, (damage, steps) in DAMAGES.items():
        for step in steps:
            score = scores[name, step] = Score()
            try:
                score.add(label, sudokulens.read(damage(Chance(f"{label} {name}"), subject, step)).to_dict(), truth)
            except sudokulens.NoGridError as error:
                score.add_refusal(label, str(error), truth)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stress", description=__doc__)
    parser.add_argument("--photos", type=Path, help="photos/train: its printed photos that training kept back are used")
    parser.add_argument("--pages", type=int, default=150, help="generated pages")
    arguments = parser.parse_args()
    real = list_training_photos(arguments.photos, calibration=True) if arguments.photos else []
    subjects = [
        *range(arguments.pages),
        *((path, truth) for path, truth in real if truth.entries == BLANK and "newspaper" in path.parts),
    ]
    totals: dict[tuple[str, float], Counter[str]] = defaultdict(Counter)
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for scores in pool.imap(trials, subjects):
            for key, score in scores.items():
                totals[key].update(score.counts)
                if score.counts["silently wrong puzzle"]:
                    print(*key, *score.failures)
    for name, (_, steps) in DAMAGES.items():
        cells = (f"{step}: {totals[name, step]['exact'] / len(subjects):.0%}" for step in steps)
        print(f"| {name} | {' | '.join(cells)} |")
    total = sum(totals.values(), Counter[str]())
    print(f"{len(subjects)} pictures: {Score(total).summary()}")


if __name__ == "__main__":
    main()
