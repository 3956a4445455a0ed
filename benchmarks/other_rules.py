"""python -m benchmarks.other_rules FOLDER...: solve pictures of variants with no flag, as they are and as photos."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np

import sudokulens
from models.training.synthetic.camera import View, develop, project
from models.training.synthetic.chance import Chance
from sudokulens.inputs.arrays import Pixels
from sudokulens.inputs.pages import list_pages

from .truth import photos_in

_NEWSPRINT = np.array([0.84, 0.89, 0.91])
_PHOTO_SIDE = 1400


def simulate_photo(path: Path) -> Pixels:
    """Return a picture as if it were printed on newsprint and photographed by hand, in ordinary light."""
    chance = Chance(path.name)
    picture = list_pages(path)[0].load().pixels
    margin = max(picture.shape) // 12
    padded = np.pad(picture, ((margin, margin), (margin, margin), (0, 0)), constant_values=255)
    page = ((padded * 0.85 + 38) * _NEWSPRINT).astype(np.uint8)
    centre, zoom = (page.shape[1] / 2, page.shape[0] / 2), _PHOTO_SIDE / (1.1 * max(page.shape))
    roll, tilt = chance.gauss(0, 5), chance.uniform(5, 22)
    view = View((_PHOTO_SIDE, _PHOTO_SIDE), centre, zoom, min(picture.shape[:2]) / 10, roll, tilt, bend=0.1)
    return develop(chance, project(chance, page, [], view)[0], cell=50, harshness=0.4)


def judge_picture(source: Path | Pixels, truth: dict[str, object] | None) -> tuple[str, str]:
    """Return how a picture counts, and the details. One with no truth was chosen for looking like a sudoku."""
    try:
        result = sudokulens.solve(source)
    except sudokulens.SudokuLensError as error:
        return "refused", str(error)
    details = f"{result.size}x{result.size} {','.join(result.rules)} {result.puzzle} {' '.join(result.doubtful[:8])}"
    if result.puzzle != "unique":
        return "not solved", details
    if truth is None:
        return "solved under further rules" if result.rules else "solved as a classic", details
    if str(result.solution) == truth.get("solution"):
        has_its_rules = list(result.rules) == truth["rules"]
        return "solved", "" if has_its_rules and not result.doubtful else details
    return "wrong, with a doubt" if result.doubtful else "silently wrong", details


def score_variants(folder: Path, simulated: bool = False) -> tuple[Counter[str], list[str]]:
    """Return the counts for a folder, and a remark on each picture that was not plainly solved."""
    counts: Counter[str] = Counter()
    remarks = []
    for path in photos_in(folder):
        label = path.with_suffix(".json")
        truth = json.loads(label.read_text()) if label.exists() else None
        outcome, details = judge_picture(simulate_photo(path) if simulated else path, truth)
        counts[outcome] += 1
        if details:
            remarks.append(f"{path.name}: {outcome}: {details}")
    return counts, remarks


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.other_rules", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--simulated", action="store_true", help="put each picture through the camera model first")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        counts, remarks = score_variants(folder, arguments.simulated)
        summary = ", ".join(f"{outcome} {count}" for outcome, count in counts.most_common())
        print(
            f"{folder.name}, of {counts.total()}: {summary}",
            *(f"  {remark}" for remark in remarks),
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
