"""Fits the two temperatures that make the reader's confidence mean what it says."""

import json
from pathlib import Path

import numpy as np

from sudokulens.inputs.arrays import Flags, Floats
from sudokulens.reading.detection.flattening import cut_cells
from sudokulens.reading.recognition.builtin import compute_logits
from sudokulens.reading.recognition.evidence import softmax

from . import boards
from .digit_sets import held_out_writers
from .synthetic.grids import Mix

_GENERATED_BOARDS = 300
_TEMPERATURES = np.arange(0.7, 2.5, 0.05)


def calibrate(data: Path, path: Path) -> None:
    """Fit the temperatures on puzzles and writers that training never saw, and write them to a file."""
    writers = held_out_writers(data / "digits")
    photos = boards.list_training_photos(data / "photos" / "train", calibration=True)
    lessons = [lesson for photo, truth in photos for lesson in boards.cut_real(photo, truth, 3, writers)]
    lessons += [boards.generate(f"calibration {seed}", writers, Mix()) for seed in range(_GENERATED_BOARDS)]
    outputs = [compute_logits(cut_cells(lesson.unpack())) for lesson in lessons]
    class_logits, digit_logits = (np.concatenate([output[part] for output in outputs]) for part in (0, 1))
    classes = np.concatenate([lesson.labels.classes for lesson in lessons])
    digits = np.concatenate([lesson.labels.digits for lesson in lessons])
    temperatures = {
        "kind": _fit_temperature("kind", class_logits, classes),
        "digit": _fit_temperature("digit", digit_logits[digits > 0], digits[digits > 0, None] == np.arange(1, 10)),
    }
    path.write_text(json.dumps(temperatures) + "\n")


def _fit_temperature(name: str, logits: Floats, right: Flags) -> float:
    best = min(_TEMPERATURES, key=lambda heat: -np.log((softmax(logits / heat) * right).sum(axis=1)).mean())
    confidence, correct = softmax(logits / best).max(axis=1), right[np.arange(len(right)), logits.argmax(axis=1)]
    print(f"{name}: temperature {best:.2f}, {correct.mean():.2%} of {len(correct)} right")
    for low, high in ((0, 0.9), (0.9, 0.99), (0.99, 0.999), (0.999, 1.1)):
        band = (confidence >= low) & (confidence < high)
        print(
            f"  from {low}: {band.sum()} cells, claimed {confidence[band].mean():.4f}, right {correct[band].mean():.4f}"
        )
    return round(float(best), 2)
