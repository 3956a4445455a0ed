"""Fits the few numbers that make the reader's confidence mean what it says, on writers and photos it never saw."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sudokulens.inputs.arrays import Flags, Floats
from sudokulens.reading.recognition.builtin import Calibration, Logits, compute_logits
from sudokulens.reading.recognition.evidence import CellClass, softmax

from . import boards
from .digit_sets import calibration_writers
from .fitting import measure_flag_loss, measure_set_loss
from .reader_data import Example, make_example
from .synthetic.chance import Chance

_GRIDS = 2000
"""With a quarter as many, another draw of grids moves a class's bias by 0.2."""
_SOURCES = {"any": 0.15, "app": 0.05, "real": 0.6, "in progress": 0.2}
"""Training dwells on what is hard. Calibration is on a mix that is nearer to what people photograph."""
_WEAR = 0.25


class Sample(NamedTuple):
    """A labelled grid, and what the network made of it."""

    example: Example
    logits: Logits


def make_examples(data: Path) -> list[Example]:
    """Return upright grids from the photos and the writers that are kept out of training."""
    writers, photos = calibration_writers(data / "digits"), boards.list_training_photos(data / "photos" / "train", True)
    real = [board for photo in photos if (board := boards.flatten_real(*photo))]
    examples = (make_example(Chance(f"calibration {n}"), writers, real, _SOURCES, _WEAR) for n in range(_GRIDS))
    return [example for example in examples if not example.turn]


def calibrate(examples: list[Example], path: Path) -> None:
    """Fit the calibration of the network in models/, and write it to a file."""
    samples = [Sample(each, compute_logits(each.restore_views(np.arange(len(each.digits))))) for each in examples]
    class_temperature, *class_biases = _fit_classes(samples)
    digit_temperature = _fit_digits(samples)
    likeness = _fit_likeness(samples, digit_temperature)
    calibration = Calibration(class_temperature, [0, *class_biases], digit_temperature, _fit_screen(samples), *likeness)
    path.write_text(json.dumps(calibration._asdict(), indent=2) + "\n")


def _fit_classes(samples: list[Sample]) -> list[float]:
    logits = np.concatenate([sample.logits.classes for sample in samples])
    allowed = np.concatenate([sample.example.classes for sample in samples])
    # Decoding takes all kinds of blank as one reading, so a slip between them must not make the rest less sure.
    for kinds in ([CellClass.EMPTY, CellClass.NOTES, CellClass.STRUCK], [CellClass.HIDDEN, CellClass.UNCLEAR]):
        allowed[:, kinds] = allowed[:, kinds].any(axis=1, keepdims=True)

    def scale(numbers: Tensor) -> Tensor:
        return torch.from_numpy(logits) / numbers[0] + torch.cat([torch.zeros(1), numbers[1:]])

    def measure_loss(numbers: Tensor) -> Tensor:
        # A small pull keeps the bias of a class that hardly occurs near 0.
        return measure_set_loss(scale(numbers), torch.from_numpy(allowed)).sum() + 20 * numbers[1:].square().sum()

    numbers = _minimise(measure_loss, [1.0] + [0.0] * (len(CellClass) - 1))
    _print_reliability("kind", softmax(scale(torch.tensor(numbers)).numpy()), allowed)
    return numbers


def _fit_digits(samples: list[Sample]) -> float:
    digits = np.concatenate([sample.example.digits for sample in samples])
    logits = np.concatenate([sample.logits.digits for sample in samples])[digits > 0]
    right = digits[digits > 0, None] == np.arange(1, 10)
    (temperature,) = _minimise(
        lambda numbers: measure_set_loss(torch.from_numpy(logits) / numbers, torch.from_numpy(right)).mean(), [1.0]
    )
    _print_reliability("digit", softmax(logits / temperature), right)
    return temperature


def _fit_screen(samples: list[Sample]) -> float:
    logits = torch.tensor([float(sample.logits.screen.mean()) for sample in samples])
    flags = torch.tensor([int(sample.example.is_screen) for sample in samples])

    def measure_loss(log_temperature: Tensor) -> Tensor:
        # Few grids are wrong, so a small pull keeps the temperature from falling to 0.
        return measure_flag_loss(logits / log_temperature.exp(), flags).sum() + 3 * log_temperature.square().sum()

    # The logarithm is fitted, since a step of the search could take the temperature itself below 0.
    (log_temperature,) = _minimise(measure_loss, [0.0])
    return round(math.exp(log_temperature), 3)


def _fit_likeness(samples: list[Sample], temperature: float) -> list[float]:
    """Fit the likeness that best predicts each entry from the reader's opinion and the writer's other entries."""
    grids = []
    for example, logits in samples:
        is_entry = example.classes[:, CellClass.HANDWRITING] & (example.digits > 0)
        if is_entry.sum() > 9:
            shapes, labels = logits.shapes[is_entry], np.eye(9, dtype=np.float32)[example.digits[is_entry] - 1]
            parts = softmax(logits.digits[is_entry] / temperature), shapes @ shapes.T, labels
            grids.append([torch.from_numpy(part).float() for part in parts])

    def predict(numbers: Tensor) -> Tensor:
        slope, offset, shared_evidence = numbers
        rows = []
        for digits, cosines, labels in grids:
            alike = (torch.exp(slope * (cosines - 1) + offset) * (1 - torch.eye(len(labels)))) @ labels
            counts = labels.sum(dim=0) - labels
            tempering = 1 - shared_evidence * counts.clamp(max=1).mean(dim=1, keepdim=True)
            rows.append(tempering * torch.log(digits) + torch.log((1 + alike) / (1 + counts)))
        return torch.cat(rows)

    right = torch.cat([labels for _, _, labels in grids]) > 0
    numbers = _minimise(lambda numbers: measure_set_loss(predict(numbers), right).mean(), [10.0, 3.0, 0.3])
    _print_reliability("entry, alone", torch.cat([digits for digits, _, _ in grids]).numpy(), right.numpy())
    _print_reliability(
        "entry, with the writer's others", softmax(predict(torch.tensor(numbers)).numpy()), right.numpy()
    )
    return numbers


def _minimise(measure_loss: Callable[[Tensor], Tensor], start: list[float]) -> list[float]:
    numbers = torch.tensor(start, requires_grad=True)
    optimiser = torch.optim.LBFGS([numbers], max_iter=40, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        torch.autograd.backward(loss := measure_loss(numbers))
        return loss

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return [round(number, 3) for number in numbers.tolist()]


def _print_reliability(name: str, chances: Floats, right: Flags) -> None:
    confidence, is_right = chances.max(axis=1), right[np.arange(len(right)), chances.argmax(axis=1)]
    print(f"{name}: {is_right.mean():.2%} of {len(is_right)} right")
    for low, high in ((0, 0.9), (0.9, 0.99), (0.99, 0.999), (0.999, 1.1)):
        if (band := (confidence >= low) & (confidence < high)).any():
            claimed, found = confidence[band].mean(), is_right[band].mean()
            print(f"  from {low}: {band.sum()} cells, claimed {claimed:.2%}, right {found:.2%}")
