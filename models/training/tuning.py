"""python -m models.training.tuning DATA START: teach a trained reader blurred, covered, ringed and dotted cells.

Labels teach it on grids with many of those. On all others it is held to what it said before, so little else changes.
"""

import argparse
import copy
import multiprocessing
import pickle
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Pixels
from sudokulens.reading.recognition.symbols import DIGITS, SYMBOLS

from . import boards, reader, reader_data
from .datasets import Cache, write_whole
from .digit_sets import training_writers
from .fitting import FAST_TYPE, average_checkpoints, fit, load_weights, use_channels_last, use_fast_type
from .reader_network import OUTPUTS, Reader
from .synthetic import mishaps, scrawls
from .synthetic.chance import Chance
from .synthetic.content import Labels
from .synthetic.frame import Frame
from .synthetic.newspaper import plain_player
from .synthetic.pen import Pen
from .synthetic.player import Player, choose_pen

_SHARDS, _MARKED_SHARE = 60, 0.35
_MARKED_GRIDS, _OTHER_GRIDS, _CELLS = 3, 7, 50
"""A step takes this many grids of each sort, and this many cells of each grid."""
_NEW_WEAR = {mishaps.blur_patch: 5.0, mishaps.stick_note: 1.5, mishaps.drop_scrap: 2.0, mishaps.smudge: 1.0}


def _ring_digits(chance: Chance, page: Pixels, frame: Frame, _cell: int, labels: Labels) -> None:
    hand = replace(plain_player(chance).hand, pen_width=chance.scale(0.025, 0.08))
    marker, layer = Player(hand, *choose_pen(chance, (215, 215, 215), (20, 20, 20), pencils=1)), frame.layer()
    cells = np.flatnonzero(labels.digits).tolist()
    for cell in chance.sample(cells, min(len(cells), 2)):
        Pen(chance, hand, layer, frame, cell).ring()
    marker.lay_ink(chance, page, frame, layer)


_WEAR = _NEW_WEAR | {_ring_digits: 2.5, mishaps.highlight: 1.0, mishaps.run_stray_line: 1.5}


def _wear_much(chance: Chance, page: Pixels, frame: Frame, _cell: int, labels: Labels) -> None:
    for _ in range(chance.randint(4, 7)):
        chance.weighted(_WEAR)(chance, page, frame, chance.randrange(frame.count), labels)


def make_shards(data: Path, folder: Path) -> None:
    """Write shards that each hold some grids with that wear, and some of every other sort."""
    writers, photos = training_writers(data / "digits"), boards.list_training_photos(data / "photos" / "train", False)
    flattened = Cache(folder, 1).fetch("real", lambda photo: boards.flatten_real(*photo), photos)
    real = [board for board in flattened if board]
    count = round(reader_data.GRIDS_IN_A_SHARD * _MARKED_SHARE)
    for number in range(_SHARDS):
        if (path := reader_data.locate_shard(folder, number)).exists():
            continue
        chances = [Chance(f"wear {number} {place}") for place in range(reader_data.GRIDS_IN_A_SHARD)]
        with patch.dict(mishaps.MISHAPS, {_wear_much: 1}, clear=True), patch.object(scrawls, "_DOTTED_SHARE", 0.4):
            shares = {"real": 3.0, "used": 1.0}
            marked = [reader_data.make_example(c, writers, real, shares, 1, 0, True) for c in chances[:count]]
        # The first network is no guide to what it has yet to learn.
        with (
            patch.dict(mishaps.MISHAPS, dict.fromkeys(_NEW_WEAR, 0)),
            patch.object(scrawls, "_DOTTED_SHARE", 0),
        ):
            shares = reader_data._SHARES | {"unusual": 0.15}
            others = [reader_data.make_example(c, writers, real, shares, 0.5, 0.25, True) for c in chances[count:]]
        write_whole(path, pickle.dumps((marked, others)))


def tune(network: Reader, folder: Path, shards: int, steps: int, rate: float, weight: float, checkpoint: Path) -> None:
    """Train on the labels of the marked grids, with that `weight`, and on the first network's opinion of the rest."""
    use_channels_last(network)
    teacher, loaded = copy.deepcopy(network), []

    def read(model: Reader, packed: Tensor, grids: int) -> list[Tensor]:
        for layer in model.modules():
            layer.train(not isinstance(layer, nn.BatchNorm2d))
        with use_fast_type():
            return [output.float() for output in model.read(packed, grids)]

    def sample(chance: Chance, sort: int, grids: int) -> reader._Batch:
        drawn = (chance.choice(chance.choice(loaded)[sort]) for _ in range(grids))
        parts = zip(*(reader._sample_cells(chance, example, _CELLS) for example in drawn), strict=True)
        return reader._Batch(*(torch.from_numpy(np.concatenate(part)) for part in parts))

    def measure_loss(step: int, chance: Chance) -> Tensor:
        while len(loaded) < min(3 + step * shards * 1.3 // steps, shards):
            loaded.append(reader._wait_for_shard(reader_data.locate_shard(folder, len(loaded)), lambda: True))
        marked, others = sample(chance, 0, _MARKED_GRIDS), sample(chance, 1, _OTHER_GRIDS)
        outputs = read(network, torch.cat([marked.packed, others.packed]), _MARKED_GRIDS + _OTHER_GRIDS)
        count = len(marked.packed)
        alone, together, shapes = (output[:count] for output in outputs)
        labelled = 0.4 * reader._measure_label_loss(alone, marked) + reader._measure_label_loss(together, marked)
        labelled += 0.08 * reader._measure_shape_loss(shapes, marked, _MARKED_GRIDS)
        with torch.no_grad():
            before = read(teacher, others.packed, _OTHER_GRIDS)
        return weight * labelled + _measure_drift([output[count:] for output in outputs], before, others)

    fit(network, measure_loss, steps, rate, checkpoint, FAST_TYPE)


def _measure_drift(now: list[Tensor], before: list[Tensor], batch: reader._Batch) -> Tensor:
    """Return how far the outputs have moved. Softened chances keep the unlikely readings in place too."""
    is_ruled_out = (batch.packed[:, -1:] == 0) & (torch.arange(len(SYMBOLS)) >= len(DIGITS))
    drift = (1 - functional.cosine_similarity(now[2], before[2])).mul(batch.digits > 0).mean()
    for share, new, old in zip((0.3, 1), now, before, strict=False):
        parts = [list(torch.split(logits, OUTPUTS, dim=1)) for logits in (new, old)]
        for part in parts:
            part[1], part[3] = part[1].masked_fill(is_ruled_out, -1e4), functional.pad(part[3], (0, 1))
        weights = (1, torch.where(batch.digits > 0, 1, 0.3), 0.3, 0.3)
        for weight, ours, theirs in zip(weights, *parts, strict=True):
            ours, theirs = (functional.log_softmax(logits / 2, dim=1) for logits in (ours, theirs))
            drift = drift + share * (4 * weight * (theirs.exp() * (theirs - ours)).sum(dim=1)).mean()
    return drift


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.tuning", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    parser.add_argument("start", type=Path, help="the checkpoint of the reader of release 0.4.8")
    parser.add_argument("--checkpoint", type=Path, default=Path("build/training/tuning/ringed.pt"))
    parser.add_argument("--shards", type=int, default=_SHARDS)
    parser.add_argument("--steps", type=int, default=11_000)
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--weight", type=float, default=0.5)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    folder = arguments.checkpoint.parent
    folder.mkdir(parents=True, exist_ok=True)
    if not reader_data.locate_shard(folder, arguments.shards - 1).exists():
        multiprocessing.get_context("fork").Process(target=make_shards, args=(arguments.data, folder)).start()
    network = Reader()
    load_weights(network, arguments.start)
    tune(network, folder, arguments.shards, arguments.steps, arguments.rate, arguments.weight, arguments.checkpoint)
    mean = arguments.checkpoint.with_stem("mean")
    average_checkpoints({arguments.start: 0.5, arguments.checkpoint: 0.5}, mean)
    reader.publish(mean, mean.with_suffix(".onnx"))


if __name__ == "__main__":
    main()
