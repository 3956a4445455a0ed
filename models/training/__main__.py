"""python -m models.training DATA: rebuild the finder, then the reader, then its calibration."""

import argparse
import multiprocessing
from collections.abc import Callable
from pathlib import Path

import cv2
import torch

from benchmarks.truth import Truth

from . import boards, calibration, finder, reader
from .digit_sets import Writers, training_writers

MODELS = Path(__file__).parent.parent
FINDER_SCENES, FINDER_STEPS = 6_000, 16_000
GENERATED_BOARDS, COPIES_OF_A_PHOTO, READER_STEPS = 13_000, 6, 21_000

_writers: Writers


def _generated(seed: int) -> boards.Lesson:
    return boards.generated(seed, _writers)


def _real(photo: tuple[Path, Truth]) -> list[boards.Lesson]:
    return boards.real(*photo, COPIES_OF_A_PHOTO, _writers)


def rebuild_finder(data: Path, work: Path) -> None:
    with multiprocessing.get_context("fork").Pool() as pool:
        lessons = pool.map(finder.lesson, range(FINDER_SCENES), 20)
    finder.train(lessons, FINDER_STEPS, work / "finder.pt")
    finder.publish(work / "finder.pt", MODELS / "finder.onnx")


def rebuild_reader(data: Path, work: Path) -> None:
    global _writers  # Forked workers inherit it; sending half a gigabyte with each task would be slow.
    _writers = training_writers(data / "digits")
    photos = boards.training_photos(data / "photos" / "train", calibration=False)
    with multiprocessing.get_context("fork").Pool() as pool:
        real = [lesson for lessons in pool.map(_real, photos, 4) for lesson in lessons]
        generated = pool.map(_generated, range(GENERATED_BOARDS), 20)
    reader.train(generated, real, READER_STEPS, work / "reader.pt")
    reader.publish(work / "reader.pt", MODELS / "reader.onnx")


def rebuild_calibration(data: Path, work: Path) -> None:
    calibration.calibrate(data, MODELS / "calibration.json")


def main() -> None:
    stages: dict[str, Callable[[Path, Path], None]] = {
        "finder": rebuild_finder,
        "reader": rebuild_reader,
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
