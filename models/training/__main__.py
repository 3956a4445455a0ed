"""python -m models.training DATA: rebuild the four networks and the calibration, each from those before it."""

import argparse
import multiprocessing
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import cv2
import torch

from benchmarks.truth import Truth

from . import boards, calibration, finder, handwriting, reader, twins
from .digit_sets import Writers, training_writers

MODELS = Path(__file__).parent.parent
FINDER_SCENES, FINDER_STEPS = 6_000, 16_000
GENERATED_BOARDS, COPIES_OF_A_PHOTO, READER_STEPS = 13_000, 6, 21_000
PRACTICE_BOARDS, HANDWRITING_STEPS = 6_000, 22_000
FRESH_BOARDS, TWINS_STEPS = 1_500, 4_000

Job = TypeVar("Job")
Made = TypeVar("Made")

_writers: Writers


def _in_parallel(make: Callable[[Job], Made], jobs: Iterable[Job], chunk: int = 20) -> list[Made]:
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(make, jobs, chunk)


def _generated(seed: int) -> boards.Lesson:
    return boards.generated(seed, _writers)


def _practice(seed: int) -> boards.Lesson:
    return boards.practice(seed, _writers)


def _real(copies: int, photo: tuple[Path, Truth]) -> list[boards.Lesson]:
    return boards.real(*photo, copies, _writers)


@cache
def _lessons(data: Path, seeds: range, copies: int) -> tuple[list[boards.Lesson], list[boards.Lesson]]:
    """Generated boards, and real ones."""
    global _writers  # Forked workers inherit it; sending half a gigabyte with each task would be slow.
    _writers = training_writers(data / "digits")
    photos = boards.training_photos(data / "photos" / "train", calibration=False)
    real = [lesson for lessons in _in_parallel(partial(_real, copies), photos, 4) for lesson in lessons]
    return _in_parallel(_generated, seeds), real


def rebuild_finder(data: Path, work: Path) -> None:
    lessons = _in_parallel(finder.lesson, range(FINDER_SCENES))
    finder.train(lessons, FINDER_STEPS, work / "finder.pt")
    finder.publish(work / "finder.pt", MODELS / "finder.onnx")


def rebuild_reader(data: Path, work: Path) -> None:
    reader.train(*_lessons(data, range(GENERATED_BOARDS), COPIES_OF_A_PHOTO), READER_STEPS, work / "reader.pt")
    reader.publish(work / "reader.pt", MODELS / "reader.onnx")


def rebuild_handwriting(data: Path, work: Path) -> None:
    generated, real = _lessons(data, range(GENERATED_BOARDS), COPIES_OF_A_PHOTO)
    practice = _in_parallel(_practice, range(PRACTICE_BOARDS))
    handwriting.train(generated + real + practice, HANDWRITING_STEPS, work / "handwriting.pt")
    handwriting.publish(work / "handwriting.pt", MODELS / "handwriting.onnx")


def rebuild_twins(data: Path, work: Path) -> None:
    # Boards that the reader has not seen show how far its opinion can be trusted.
    generated, real = _lessons(data, range(GENERATED_BOARDS, GENERATED_BOARDS + FRESH_BOARDS), 2)
    twins.train(generated + real, TWINS_STEPS, work / "twins.pt")
    twins.publish(work / "twins.pt", MODELS / "twins.onnx")


def rebuild_calibration(data: Path, work: Path) -> None:
    calibration.calibrate(data, MODELS / "calibration.json")


def main() -> None:
    stages: dict[str, Callable[[Path, Path], None]] = {
        "finder": rebuild_finder,
        "reader": rebuild_reader,
        "handwriting": rebuild_handwriting,
        "twins": rebuild_twins,
        "calibration": rebuild_calibration,
    }
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    parser.add_argument("--only", choices=stages, help="run one stage")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where checkpoints go")
    arguments = parser.parse_args()
    if arguments.only != "finder" and not (arguments.data / "photos" / "train").is_dir():
        parser.error(f"{arguments.data} has no photos/train. models/README.md lists the data and its layout.")
    arguments.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # One thread gives the same weights on every run.
    for name, stage in stages.items():
        if arguments.only in (None, name):
            stage(arguments.data, arguments.work)


if __name__ == "__main__":
    main()
