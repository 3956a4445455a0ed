"""python -m benchmarks.since FOLDER...: how many questions an earlier reading saves, and whether it hides a slip.

Photos with the same clues in their labels are of one puzzle. Each in turn is the first, has its questions answered from
its label, and is saved as a record. The others are checked with and without that record. Then a wrong digit is planted
in each of them, by copying one of the player's own digits over another cell. A puzzle with only one photo gets a
second, which is the first one turned, shrunk and dimmed.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2

import sudokulens
from sudokulens import Result, Scan
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC

from .retouching import cut_cell, retouch
from .truth import Truth, labelled_photos


def load_photo(path: Path, scale: float) -> Pixels:
    photo = cv2.imread(str(path))
    assert photo is not None, path
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def retake(photo: Pixels) -> Pixels:
    height, width = photo.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 4, 0.85)
    turned = cv2.warpAffine(photo, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(turned, alpha=0.8)


def answer_questions(scan: Scan, truth: Truth) -> Scan:
    """Return the Scan with every doubtful cell corrected as its label has it."""
    corrections = []
    for name in list_questions(scan.check()):
        cell = CLASSIC.cell_named(name)
        if truth.givens[cell] != ".":
            corrections.append(f"{name}={truth.givens[cell]}:given")
        elif truth.entries[cell] != "?":
            corrections.append(f"{name}=." if truth.entries[cell] == "." else f"{name}={truth.entries[cell]}:entry")
    corrected = scan.corrected(*corrections)
    is_new = set(corrected.check().corrected) != set(scan.check().corrected)
    return answer_questions(corrected, truth) if is_new else corrected


def list_questions(result: Result) -> list[str]:
    return [doubt.cell for doubt in result.doubts if doubt.reason != "depends"]


def count_silent_errors(result: Result, truth: Truth) -> int:
    cells = zip(str(result.givens), str(result.entries), truth.givens, truth.entries, strict=True)
    return sum(
        (given, entry) != (true_given, true_entry) and true_entry != "?" and CLASSIC.name(cell) not in result.doubtful
        for cell, (given, entry, true_given, true_entry) in enumerate(cells)
    )


def plant_slip(photo: Pixels, scan: Scan, truth: Truth, cell: int, chance: random.Random) -> Pixels | None:
    """Return the photo with a wrong digit of the player's in a cell, or None if no cell nearby has one to copy."""
    solution = sudokulens.solve(sudokulens.Board.parse(truth.givens)).solution
    if not scan.backdrop or not solution:
        return None
    row, column = CLASSIC.position(cell)
    donors = [
        other
        for other, digit in enumerate(truth.entries)
        if digit not in (".", "?", str(solution.digits[cell]), truth.entries[cell])
        and abs(other // 9 - row) + abs(other % 9 - column) <= 3
    ]
    if not donors:
        return None
    donor, planted = chance.choice(donors), photo.copy()
    with retouch(photo.copy(), scan.backdrop.mesh, donor) as page:
        digit = cut_cell(page, donor).copy()
    with retouch(planted, scan.backdrop.mesh, cell) as page:
        cut_cell(page, cell)[:] = digit
    return planted


def judge_slip(result: Result, name: str) -> str:
    if name in (result.mistakes or ()):
        return "named"
    return "doubted" if name in result.doubtful else "missed"


def measure_puzzle(photos: Sequence[tuple[Path, Truth]], scale: float, slips: int, counts: Counter[str]) -> None:
    """Add the figures of the photos of one puzzle to `counts`."""
    read = []
    loaded = [(path, truth, load_photo(path, scale)) for path, truth in photos]
    if len(loaded) == 1:
        path, truth, photo = loaded[0]
        loaded.append((path.with_stem(f"{path.stem}, retaken"), truth, retake(photo)))
    for path, truth, photo in loaded:
        try:
            read.append((path, truth, photo, sudokulens.scan(photo)))
        except sudokulens.NoGridError:
            counts["photos not read"] += 1
    firsts = [answer_questions(scan, truth).check() for _, truth, _, scan in read]
    for path, truth, photo, scan in read:
        others = [first for first, (other, *_) in zip(firsts, read, strict=True) if other != path]
        for first in others:
            compare_readings(path, scan, truth, first, counts)
        chance = random.Random(path.name)
        for _ in range(slips if others else 0):
            first = chance.choice(others)
            # A slip is likeliest to be hidden in a cell that the user has vouched for.
            free = [cell for cell, given in enumerate(truth.givens) if given == "."]
            cell = chance.choice([cell for cell in free if CLASSIC.name(cell) in first.corrected] or free)
            if (planted := plant_slip(photo, scan, truth, cell, chance)) is not None:
                try:
                    compare_slips(path, sudokulens.scan(planted), CLASSIC.name(cell), first, counts)
                except (sudokulens.NoGridError, sudokulens.OtherPuzzleError):
                    counts["slips in refused photos"] += 1


def save(result: Result) -> bytes:
    return json.dumps(result.to_dict()).encode()


def compare_readings(path: Path, scan: Scan, truth: Truth, first: Result, counts: Counter[str]) -> None:
    alone = scan.check()
    try:
        continued = sudokulens.check(scan, since=save(first))
    except sudokulens.OtherPuzzleError:
        print(f"{path.name}: refused as another puzzle")
        counts["pairs refused"] += 1
        continued = alone
    counts["pairs"] += 1
    for label, result in (("alone", alone), ("since", continued)):
        counts[f"questions {label}"] += len(list_questions(result))
        counts[f"silent errors {label}"] += count_silent_errors(result, truth)


def compare_slips(path: Path, scan: Scan, name: str, first: Result, counts: Counter[str]) -> None:
    alone, continued = (judge_slip(sudokulens.check(scan, since=since), name) for since in (None, save(first)))
    counts.update([f"slips {alone} alone", f"slips {continued} since"])
    counts["slips in corrected cells"] += name in first.corrected
    if continued == "missed" and alone != "missed":
        print(f"{path.name}: the slip in {name} is hidden")
        counts["slips hidden"] += 1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.since", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth puzzle")
    parser.add_argument("--scale", type=float, default=1, help="shrink the photos, so that they raise more questions")
    parser.add_argument("--slips", type=int, default=1, help="how many to plant in each photo, one at a time")
    arguments = parser.parse_args()
    puzzles = defaultdict(list)
    for folder in arguments.folders:
        for path, (truth, *_) in labelled_photos(folder):
            puzzles[truth.givens].append((path, truth))
    counts = Counter({"slips hidden": 0, "pairs refused": 0})
    for photos in list(puzzles.values())[:: arguments.every]:
        measure_puzzle(photos, arguments.scale, arguments.slips, counts)
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
