"""python -m benchmarks.cheques DATA: paste digits from real cheques into real photos, and read them unaided."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

import sudokulens
from models.training.boards import list_training_photos, open_photo
from models.training.synthetic.canvas import stamp
from models.training.synthetic.chance import Chance
from models.training.synthetic.player import BLUE_PEN
from sudokulens.inputs.arrays import Pixels

from .retouching import FRAME, retouch
from .truth import Truth

_DIGITS_A_PHOTO = 36


def make_photos(data: Path) -> Iterator[tuple[Pixels, Truth]]:
    """Yield newspaper photos that were not trained on, with all the set's digits from 1 to 9 spread over them."""
    with np.load(data / "digits" / "orand_car_a.npz") as digits:
        samples = [
            (image, int(label)) for image, label in zip(digits["images"], digits["labels"], strict=True) if label
        ]
    photos = list_training_photos(data / "photos" / "train", calibration=True)
    photos = [(path, truth) for path, truth in photos if path.parent.name == "newspaper"]
    for start, (path, truth) in zip(range(0, len(samples), _DIGITS_A_PHOTO), cycle(photos)):
        chance, (photo, mesh), entries = Chance(start), open_photo(path), list(truth.entries)
        assert mesh is not None
        blanks = chance.sample([cell for cell, mark in enumerate(truth.givens) if mark == "."], _DIGITS_A_PHOTO)
        colour = chance.choice((BLUE_PEN, (30, 30, 30)))
        for cell, (image, digit) in zip(blanks, samples[start : start + _DIGITS_A_PHOTO], strict=False):
            side, layer = round(FRAME.cell * chance.uniform(0.68, 0.82)), FRAME.layer()
            x, y = np.array(FRAME.centre(cell)) + chance.arrays.normal(0, FRAME.cell / 30, 2)
            stamp(layer, cv2.resize(image, (side, side)) / np.float32(255), x, y)
            with retouch(photo, mesh, cell) as page:
                FRAME.paint(page, layer, colour)
            entries[cell] = str(digit)
        yield photo, Truth(truth.givens, "".join(entries))


def list_first_entries(result: sudokulens.Result) -> str:
    """Return the entries as the reader had them, digit and kind, before the rules settled anything."""
    first = {repair.cell: repair.from_digit if repair.from_kind == "entry" else 0 for repair in result.repaired}
    return "".join(str(first.get(result.layout.name(cell), d) or ".") for cell, d in enumerate(result.entries.digits))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cheques", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    readings: Counter[tuple[str, str]] = Counter()
    for photo, truth in make_photos(parser.parse_args().data):
        pairs = zip(truth.entries, list_first_entries(sudokulens.read(photo)), strict=True)
        readings.update(pair for pair in pairs if pair[0] != ".")
    misread = Counter({pair: count for pair, count in readings.items() if pair[0] != pair[1]})
    print(f"{1 - misread.total() / readings.total():.2%} of {readings.total()} digits are right unaided")
    print("most often: " + ", ".join(f"{true} as {read} ({count})" for (true, read), count in misread.most_common(8)))


if __name__ == "__main__":
    main()
