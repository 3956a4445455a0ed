"""python -m models.training.tuning DATA START: teach a trained reader overwritten and crossed-out entries.

Labels teach it on grids with many of those. On all others it is held to what it said before, so little else changes.
"""

import argparse
import copy
import multiprocessing
import pickle
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import DIGITS, SYMBOLS

from . import boards, reader, reader_data
from .datasets import Cache, write_whole
from .digit_sets import training_writers
from .fitting import FAST_TYPE, average_checkpoints, fit, use_channels_last, use_fast_type
from .reader_network import OUTPUTS, Reader
from .synthetic.chance import Chance

_SHARDS, _MARKED_SHARE = 80, 0.7
_MARKED_GRIDS, _OTHER_GRIDS, _CELLS = 6, 4, 50
"""A step takes this many grids of each sort, and this many cells of each grid."""
_MARKED_SOURCES = {"corrected": 0.72, "practice": 0.08, "real": 0.12, "used": 0.08}


def unpack_reader(path: Path) -> Reader:
    """Return the network in a published file, where each normalisation is folded into its convolution."""
    graph, network = onnx.load(path).graph, Reader()
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    weights = {name: stored.get(name, value) for name, value in network.state_dict().items()}
    for name in (name for name, layer in network.named_modules() if isinstance(layer, nn.Conv2d)):
        outputs, inputs, side, _ = weights[f"{name}.weight"].shape
        nodes = [node for node in graph.node if f"/{'.'.join(name.split('.')[-3:])}/Conv" in node.name]
        arrays = [stored[each] for node in nodes for each in node.input if each in stored]
        filters = next(array for array in arrays if array.numel() == outputs * inputs * side * side)
        if len(filters) == side * side:
            filters = filters.reshape(side, side, inputs, outputs).permute(3, 2, 0, 1)
        elif filters.ndim == 2:
            filters = filters.reshape(outputs, side, side, inputs).permute(0, 3, 1, 2)
        # The filters are brought to the size at which training leaves them, and the normalisation takes the rest.
        scale, norm = filters.square().mean(dim=(1, 2, 3)).sqrt() / 0.08, f"{name[:-1]}1"
        weights[f"{name}.weight"] = filters / scale[:, None, None, None]
        weights[f"{norm}.running_var"] = scale**-2 - 1e-5
        weights[f"{norm}.bias"] = next(array for array in arrays if array.shape == (outputs,))
    network.load_state_dict(weights)
    return network


def make_shards(data: Path, folder: Path) -> None:
    """Write shards that each hold some grids with changed entries, and some of every other sort."""
    writers, photos = training_writers(data / "digits"), boards.list_training_photos(data / "photos" / "train", False)
    flattened = Cache(folder, 1).fetch("real", lambda photo: boards.flatten_real(*photo), photos)
    real = [board for board in flattened if board]
    count = round(reader_data.GRIDS_IN_A_SHARD * _MARKED_SHARE)
    for number in range(_SHARDS):
        if (path := reader_data.locate_shard(folder, number)).exists():
            continue
        chances = [Chance(f"corrected {number} {place}") for place in range(reader_data.GRIDS_IN_A_SHARD)]
        marked = [reader_data.make_example(c, writers, real, _MARKED_SOURCES, 0.5, 0, True) for c in chances[:count]]
        shares = reader_data._SHARES | {"unusual": 0.15, "corrected": 0}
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
        while len(loaded) < min(3 + step * shards * 1.8 // steps, shards):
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
        # The first network is no guide to what it has yet to learn.
        is_changed = batch.classes[:, [CellClass.UNCLEAR, CellClass.STRUCK]].any(dim=1) & (
            batch.classes.sum(dim=1) == 1
        )
        weights = (torch.where(is_changed, 0.1, 1), torch.where(batch.digits > 0, 1, 0.3), 0.3, 0.3)
        for weight, ours, theirs in zip(weights, *parts, strict=True):
            ours, theirs = (functional.log_softmax(logits / 2, dim=1) for logits in (ours, theirs))
            drift = drift + share * (4 * weight * (theirs.exp() * (theirs - ours)).sum(dim=1)).mean()
    return drift


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.tuning", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    parser.add_argument("start", type=Path, help="the reader.onnx of release 0.4.12")
    parser.add_argument("--checkpoint", type=Path, default=Path("build/training/tuning/corrected.pt"))
    parser.add_argument("--shards", type=int, default=_SHARDS)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=6e-4)
    parser.add_argument("--weight", type=float, default=1.0)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    folder = arguments.checkpoint.parent
    folder.mkdir(parents=True, exist_ok=True)
    if not reader_data.locate_shard(folder, arguments.shards - 1).exists():
        multiprocessing.get_context("fork").Process(target=make_shards, args=(arguments.data, folder)).start()
    network, start = unpack_reader(arguments.start), arguments.checkpoint.with_stem("start")
    torch.save({"step": 0, "weights": network.state_dict()}, start)
    tune(network, folder, arguments.shards, arguments.steps, arguments.rate, arguments.weight, arguments.checkpoint)
    mean = arguments.checkpoint.with_stem("mean")
    average_checkpoints({start: 0.55, arguments.checkpoint: 0.45}, mean)
    reader.publish(mean, mean.with_suffix(".onnx"))


if __name__ == "__main__":
    main()
