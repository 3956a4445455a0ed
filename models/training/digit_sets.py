"""The public sets of handwritten digits, as scripts that a generated hand can write with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Ints, Pixels

from .synthetic.chance import Chance
from .synthetic.hands import GLYPH, GLYPH_HEIGHT, Script, distance_to, drawn_script, joined_script, sample_of

HELD_OUT_SWISS = (4, 9, 14, 19)
HELD_OUT_PENDIGITS = (39, 40, 41, 42, 43, 44)
_RARE_SHARE = 12
_HELD_OUT_MNIST_SHARE = 8
"""One in this many of the writers of MNIST's training split is held out."""


@dataclass(frozen=True)
class Writers:
    """Groups of scripts, each with the share of grids that it fills in."""

    groups: list[tuple[list[Script], float]]
    invented_share: float

    def __call__(self, chance: Chance) -> Script:
        if chance.happens(self.invented_share):
            return joined_script(chance) if chance.happens(0.35) else drawn_script(chance)
        scripts, shares = zip(*self.groups, strict=True)
        group: list[Script] = chance.choices(scripts, shares)[0]
        return chance.choice(group)


def training_writers(folder: Path) -> Writers:
    """Return the people whose digits are trained on."""
    mnist_traced, mnist_solid = _mnist(folder, "train", held_out=False)
    swiss = _swiss(folder, held_out=False)
    groups = [
        (mnist_traced, 0.17),
        (mnist_solid, 0.32),
        (swiss, 0.24),
        (_pendigits(folder, held_out=False), 0.11),
        (list(_scanned(folder / "bhmsds.npz")), 0.05),
        ([_bitmaps(folder / "semeion.npz", 0.68, with_ones=True, ones_from=swiss[1])], 0.06),
        ([_bitmaps(folder / "optdigits.npz", 1.0, with_ones=False, ones_from=swiss[0])], 0.05),
    ]
    return Writers(groups, invented_share=0.2)


def rare_forms(folder: Path) -> Writers:
    """Return MNIST's training digits whose nearest neighbours are other digits. Few writers have any one such form."""
    images, labels = map(np.concatenate, zip(*load_mnist_writers(folder, "train", held_out=False), strict=True))
    images, labels = images[labels > 0], labels[labels > 0]
    small = np.stack([cv2.resize(image, (14, 14), interpolation=cv2.INTER_AREA).ravel() for image in images])
    vectors = (small / np.linalg.norm(small, axis=1, keepdims=True)).astype(np.float32)
    references, margins = np.arange(0, len(images), 6), []
    for part in np.array_split(np.arange(len(images)), 50):
        likeness = np.where(part[:, None] == references, 0, vectors[part] @ vectors[references].T)
        is_same = labels[part, None] == labels[references]
        margins.append((likeness * is_same).max(axis=1) - (likeness * ~is_same).max(axis=1))
    rarest = np.argsort(np.concatenate(margins))[: len(images) // _RARE_SHARE]
    traced, solid = _trace_and_keep(images[rarest], labels[rarest])
    return Writers([([traced], 1), ([solid], 5)], 0)


def calibration_writers(folder: Path) -> Writers:
    """Return people from the training sets who are kept out of training, to calibrate on."""
    traced, solid = _mnist(folder, "train", held_out=True)
    others = _swiss(folder, held_out=True), _pendigits(folder, held_out=True)
    return Writers([(traced, 1), (solid, 2), *((scripts, 1) for scripts in others)], 0)


def measuring_writers(folder: Path) -> Writers:
    """Return the writers of MNIST's test split, who are neither trained nor calibrated on."""
    return Writers([(scripts, 1) for scripts in _mnist(folder, "test", held_out=None)], 0)


def load_mnist_writers(folder: Path, split: str, held_out: bool | None) -> list[tuple[Pixels, Ints]]:
    """Return the images and labels of each writer who has every digit: those `held_out`, the others, or all."""
    with np.load(folder / f"mnist_{split}.npz") as digits, np.load(folder / "mnist_writers.npz") as numbers:
        images, labels, writers = digits["images"], digits["labels"], numbers[split]
    people = []
    for index, writer in enumerate(np.unique(writers)):
        mine = writers == writer
        if held_out in (None, index % _HELD_OUT_MNIST_SHARE == 0) and set(range(1, 10)) <= set(labels[mine].tolist()):
            people.append((images[mine], labels[mine]))
    return people


def _mnist(folder: Path, split: str, held_out: bool | None) -> tuple[list[Script], list[Script]]:
    pairs = [_trace_and_keep(*person) for person in load_mnist_writers(folder, split, held_out)]
    return [traced for traced, _ in pairs], [solid for _, solid in pairs]


def _scanned(path: Path) -> tuple[Script, Script]:
    with np.load(path) as digits:
        return _trace_and_keep(digits["images"], digits["labels"])


def _trace_and_keep(images: Pixels, labels: Ints) -> tuple[Script, Script]:
    """Return some scans as paths that any pen can write, and as the ink that was scanned."""
    traced = _lazy_script(images, labels, lambda image: _traced(_centred(image)))
    return traced, Script(_lazy_script(images, labels, _centred).samples, solid=True)


class _LazySamples(Sequence[Pixels]):
    """Scans that are made into samples when they are first used. Making all of them would take a minute."""

    def __init__(self, images: Pixels, prepare: Callable[[Pixels], Pixels]) -> None:
        self._count, self._get = len(images), cache(lambda index: prepare(images[index]))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._get(index)


def _lazy_script(images: Pixels, labels: Ints, prepare: Callable[[Pixels], Pixels]) -> Script:
    return Script({digit: _LazySamples(images[labels == digit], prepare) for digit in range(1, 10)})


def _bitmaps(path: Path, narrowing: float, with_ones: bool, ones_from: Script) -> Script:
    """Return a set of coarse two-level scans, traced. They were stretched to a square, so they are narrowed again.

    That stretching made many a 1 into a block. Those are left out, and `ones_from` makes up for them.
    """
    with np.load(path) as digits:
        images, labels = digits["images"], digits["labels"]
    is_block = (labels == 1) & ((images > 127).mean(axis=(1, 2)) > 0.24 if with_ones else True)
    size = round(2 * GLYPH * narrowing), 2 * GLYPH
    smooth = (cv2.GaussianBlur(cv2.resize(image, size), (0, 0), 3) for image in images[~is_block])
    samples = dict(_script([_traced(_centred(image), level=0.5) for image in smooth], labels[~is_block]).samples)
    return Script(samples | {1: samples[1] or ones_from.samples[1]})


def trace_cells(inks: Iterable[Floats], digits: Ints) -> Script:
    """Return a script of handwriting that was cut from photos, given the ink of each cell's middle."""
    images = [_despeckled((np.clip(ink / ink.max() - 0.15, 0, 1) * 255).astype(np.uint8)) for ink in inks]
    return _script([_traced(_centred(image), level=0.35) for image in images], digits)


def _swiss(folder: Path, held_out: bool) -> list[Script]:
    with np.load(folder / "swiss_numbers.npz") as digits:
        images, labels, writers = digits["images"], digits["labels"], digits["writers"]
    return [
        _lazy_script(images[mine], labels[mine], lambda image: _traced(_centred(_despeckled(image))))
        for mine in _by_writer(writers, HELD_OUT_SWISS, held_out)
    ]


def _pendigits(folder: Path, held_out: bool) -> list[Script]:
    with np.load(folder / "pendigits.npz") as digits:
        strokes = np.split(digits["points"].astype(np.float64), digits["stroke_offsets"][1:-1])
        starts, labels, writers = digits["sample_offsets"], digits["labels"], digits["writers"]
    return [
        _script([sample_of(strokes[starts[i] : starts[i + 1]]) for i in mine], labels[mine])
        for mine in _by_writer(writers, HELD_OUT_PENDIGITS, held_out)
    ]


def _by_writer(writers: Ints, reserved: tuple[int, ...], held_out: bool) -> Iterator[Ints]:
    return (np.flatnonzero(writers == writer) for writer in np.unique(writers) if (writer in reserved) == held_out)


def _script(samples: list[Pixels], labels: Ints) -> Script:
    return Script({digit: [samples[i] for i in np.flatnonzero(labels == digit)] for digit in range(1, 10)})


def _despeckled(image: Pixels) -> Pixels:
    """Without the specks and box edges that the Swiss forms left in their scans."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate((image > 40).astype(np.uint8), np.ones((3, 3))))
    areas = stats[:, cv2.CC_STAT_AREA] * (np.arange(len(stats)) > 0)
    return np.asarray(image * (areas >= max(areas.max() * 0.22, 1))[parts.astype(int)])


def _centred(image: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((image > 60).astype(np.uint8))
    scale = GLYPH_HEIGHT / max(height - 1, width * 0.8, 1)
    shift = GLYPH / 2 - scale * np.array([x + (width - 1) / 2, y + (height - 1) / 2])
    return cv2.warpAffine(image, np.column_stack([np.eye(2) * scale, shift]), (GLYPH, GLYPH), flags=cv2.INTER_CUBIC)


def _traced(image: Pixels, level: float = 0) -> Pixels:
    from skimage.morphology import skeletonize  # Only training and the handwriting benchmark need scikit-image.

    # Thick pens are cut high, to keep small loops open; thin ones low, to keep faint strokes joined.
    if not level:
        level = 0.55 if (image > 100).mean() > 0.13 else 0.25
    return distance_to(skeletonize(image > level * image.max()))
