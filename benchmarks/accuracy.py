"""python -m benchmarks.accuracy FOLDER...: score photos against the .truth or .dat files beside them."""

import argparse
from pathlib import Path
from typing import get_args

import sudokulens
from sudokulens.reading.options import Ocr

from .scoring import Score
from .truth import Truth, photos_in, truths_of


def score_folder(folder: Path, ocr: Ocr = "builtin") -> Score:
    """In a folder named `wild`, givens and entries are merged. In one named `no-sudoku`, a refusal is exact."""
    score = Score()
    for photo in photos_in(folder):
        truths = truths_of(photo)
        if truths or folder.name == "no-sudoku":
            _score_photo(score, photo, truths, ocr)
    return score


def _score_photo(score: Score, photo: Path, truths: list[Truth], ocr: Ocr) -> None:
    try:
        results = sudokulens.read_all(photo, ocr=ocr) if len(truths) > 1 else (sudokulens.check(photo, ocr=ocr),)
    except sudokulens.MissingToolError:
        raise
    except sudokulens.SudokuLensError as error:
        for truth in truths:
            score.add_refusal(photo.name, str(error), truth)
        if not truths:
            score.counts.update(puzzles=1, exact=1, refused=1)
        return
    if not truths:
        score.counts.update(puzzles=1)
        score.failures.append(f"{photo.name}: not refused")
    for result, truth in zip(results, truths, strict=False):
        score.add(photo.name, result.to_dict(), truth, merged=photo.parent.name == "wild")
    for truth in truths[len(results) :]:
        score.add_refusal(photo.name, f"{len(results)} of {len(truths)} puzzles found", truth)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--ocr", choices=get_args(Ocr), default="builtin")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        try:
            score = score_folder(folder, arguments.ocr)
        except sudokulens.MissingToolError as error:
            parser.error(str(error))
        if not score.counts:
            parser.error(f"{folder} has no photo with a .truth or .dat file beside it.")
        print(
            f"{folder.name}: {score.summary()}", *(f"  {failure}" for failure in score.failures), sep="\n", flush=True
        )


if __name__ == "__main__":
    main()
