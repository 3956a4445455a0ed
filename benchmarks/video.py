"""python -m benchmarks.video PHOTOS: real clips, generated clips, and whether pooled frames stay calibrated."""

import argparse
import copy
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np

import sudokulens
from models.training.synthetic.chance import Chance
from models.training.synthetic.newspaper import make_puzzle
from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.inputs.clips import Clip, open_frames
from sudokulens.outputs.clips import encode_clip
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.search import detect_grids
from sudokulens.reading.options import ScanOptions
from sudokulens.reading.pooling import View, measure_clarity, pool_views
from sudokulens.reading.recognition.evidence import Evidence, softmax
from sudokulens.sources.video.track import get_evidence
from sudokulens.sources.video.watching import Watcher

from .filming import RATE, Mishap, copy_cell, film, print_puzzle
from .games import play
from .scoring import Score
from .truth import Truth, labelled_photos, truths_of

_PLANTED_EVERY = 3
SCENES = ("glare", "finger", "swap", "swap, same clue pattern")
_POOLED_FRAMES, _SURE = 5, 0.99


def measure_real_clip(path: Path) -> str:
    """Read a clip, time following against reading, and compare every tenth followed frame with a fresh detection."""
    results, (truth,) = sudokulens.read_all(path), truths_of(path)
    watcher, following, reading, errors, withheld = Watcher(ScanOptions()), [], [], [], 0
    with open_frames(Clip(path)) as frames:
        for index, frame in enumerate(frames):
            start, seconds = time.process_time(), index / frames.rate
            watcher.follow(frame, seconds)
            mesh = watcher.in_sight[0].mesh if watcher.in_sight else None
            if mesh:
                following.append(time.process_time() - start)
                withheld += watcher.in_sight[0].may_have_changed
            if mesh and index % 10 == 0 and not mesh.cut_off.any():
                start = time.process_time()
                with suppress(sudokulens.NoGridError):
                    sudokulens.scan(frame)
                reading.append(time.process_time() - start)
                for fresh in detect_grids(frame).meshes[:1]:
                    apart = (np.linalg.norm(fresh.turned(turn).points - mesh.points, axis=2).max() for turn in range(4))
                    errors.append(min(apart) / mesh.cell_size)
            if watcher.wants_reading(seconds):
                watcher.read(frame, seconds)
    follow, read = statistics.median(following), statistics.median(reading)
    is_exact = [(str(each.givens), str(each.entries)) for each in results] == [(truth.givens, truth.entries)]
    return (
        f"{path.name}: records {len(results)}, exact {is_exact}, followed in {len(following)} of {index} later frames, "
        f"with the answer withheld in {withheld}; "
        f"following {1000 * follow:.1f} ms, reading {1000 * read:.1f} ms, ratio {follow / read:.2f}; "
        f"the worst crossing is {max(errors):.2f} cells from a fresh detection"
    )


def measure_noticing(path: Path) -> str:
    """Copy one cell over another in single frames of a real clip, and count how often following notices at once."""
    (truth,), chance = truths_of(path), Chance(path.name)
    pairs = [(a, b) for a, b in permutations(CLASSIC.cells, 2) if truth.givens[a] != truth.givens[b]]
    watcher, noticed = Watcher(ScanOptions()), []
    with open_frames(Clip(path)) as frames:
        for index, frame in enumerate(frames):
            seconds = index / frames.rate
            watcher.follow(frame, seconds)
            for subject in watcher.in_sight:
                if index % _PLANTED_EVERY == 0 and not subject.last_mesh.cut_off.any():
                    changed = copy_cell(frame, subject.last_mesh, *chance.choice(pairs))
                    trial = copy.copy(subject)
                    trial.follow(cv2.cvtColor(changed, cv2.COLOR_BGR2GRAY), seconds)
                    noticed.append(trial.may_have_changed)
            if watcher.wants_reading(seconds):
                watcher.read(frame, seconds)
    return f"{path.name}: one changed cell is noticed in its first frame {sum(noticed)} times of {len(noticed)}"


def make_clip(scene: str, seed: int) -> tuple[bytes, list[Truth]]:
    """Return a clip of half-finished puzzles with wrong entries, and the truth of each."""
    chance = Chance(f"video {scene} {seed}")
    givens, solution = make_puzzle(chance)
    truths = [Truth(givens, play(chance, givens, solution, slips=3))]
    if scene == "swap":
        givens, solution = make_puzzle(chance)
        truths.append(Truth(givens, play(chance, givens, solution, slips=3)))
    elif scene.startswith("swap"):
        shifted = str.maketrans("123456789", "234567891")
        truths.append(Truth(givens.translate(shifted), truths[0].entries.translate(shifted)))
    mishap: Mishap = "glare" if scene == "glare" else "finger" if scene == "finger" else "none"
    count = 2 * RATE // len(truths)
    # Both puzzles are filmed along one path, so that the second appears exactly where the first was.
    films = [film(Chance(f"path {seed}"), *print_puzzle(chance, truth), 2 * RATE, mishap) for truth in truths]
    frames = (shots[index // count][0] for index, shots in enumerate(zip(*films, strict=True)))
    return encode_clip(frames, RATE), truths


def measure_scene(scene: str, count: int) -> str:
    """Score the records of some generated clips."""
    score, miscounted = Score(), 0
    for seed in range(count):
        clip, truths = make_clip(scene, seed)
        try:
            results = [sudokulens.check(each) for each in sudokulens.read_all(clip)]
        except sudokulens.NoGridError as error:
            for truth in truths:
                score.add_refusal(f"{scene} {seed}", str(error), truth)
            continue
        miscounted += len(results) != len(truths)
        for result, truth in zip(results, truths, strict=False):
            score.add(f"{scene} {seed}", result.to_dict(), truth)
    return "\n  ".join([f"{scene}: wrong number of records {miscounted}, {score.summary()}", *score.failures])


def list_views(path: Path) -> Iterator[View]:
    """Yield the views that a shaky camera would have of a photo. They share its every flaw, as real frames do."""
    backdrop = sudokulens.scan(path).backdrop
    assert backdrop
    for frame, _ in film(Chance(path.name), backdrop.page.load().full, backdrop.mesh.points, _POOLED_FRAMES):
        with suppress(sudokulens.NoGridError):
            scan = sudokulens.scan(frame)
            assert scan.backdrop
            yield View(get_evidence(scan), measure_clarity(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), scan.backdrop.mesh))


def multiply_views(views: list[View]) -> Evidence:
    """Pool views as if they were independent, for comparison."""
    classes, digits = (
        softmax(np.log([getattr(view.evidence, name) + 1e-12 for view in views]).sum(axis=0))
        for name in ("classes", "digits")
    )
    return replace(views[0].evidence, classes=classes, digits=digits)


def measure_calibration(photos: Iterable[tuple[Path, list[Truth]]]) -> str:
    """Compare how sure the evidence is of each cell's digit, or of its being blank, with how often it is right."""
    tallies: dict[str, Counter[str]] = {name: Counter() for name in ("one frame", "pooled", "multiplied")}
    for path, (truth,) in photos:
        if not (views := [view for view in list_views(path) if view.evidence.size == CLASSIC.size]):
            continue
        marks = [entry if given == "." else given for given, entry in zip(truth.givens, truth.entries, strict=True)]
        labels = np.array([-1 if mark == "?" else int(mark.replace(".", "0")) for mark in marks])
        pools = views[0].evidence, pool_views(views), multiply_views(views)
        for tally, evidence in zip(tallies.values(), pools, strict=True):
            _tally_cells(
                tally, np.column_stack([1 - evidence.written, evidence.written[:, None] * evidence.digits]), labels
            )
    return "\n".join(
        f"{name}: {tally['cells']} cells, wrong {tally['wrong']}, expected wrong {tally['expected'] / 1000:.1f}, "
        f"wrong though {_SURE:.0%} sure {tally['surely wrong']}"
        for name, tally in tallies.items()
    )


def _tally_cells(tally: Counter[str], chances: Floats, labels: Pixels) -> None:
    sureness, is_wrong = chances.max(axis=1)[labels >= 0], (chances.argmax(axis=1) != labels)[labels >= 0]
    tally.update(cells=len(sureness), wrong=int(is_wrong.sum()), expected=round(1000 * (1 - sureness).sum()))
    tally["surely wrong"] += int((is_wrong & (sureness > _SURE)).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="The folder that holds video/ and writers/.")
    parser.add_argument("--clips", type=int, default=10, help="Generated clips for each scene.")
    parser.add_argument("--only", choices=("real", "generated", "calibration"))
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    if arguments.only in (None, "real"):
        for path in sorted((arguments.photos / "video").glob("*.mp4")):
            print(measure_real_clip(path))
            print(measure_noticing(path))
    if arguments.only in (None, "generated"):
        for scene in SCENES:
            print(measure_scene(scene, arguments.clips))
    if arguments.only in (None, "calibration"):
        print(measure_calibration(labelled_photos(arguments.photos / "writers")))


if __name__ == "__main__":
    main()
