"""Each stage of `make models`, on a few generated examples and for a few steps."""

import importlib.util
import os

import cv2
import numpy as np
import pytest

from models.training import boards
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import drawn_script

from ..support import ROOT

pytestmark = [
    pytest.mark.skipif(
        not importlib.util.find_spec("torch") and not os.environ.get("CI"), reason="the train extra is not installed"
    ),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]


def train_finder(run, path):
    from models.training import finder

    finder.train([finder.make_example(0)], run)
    finder.publish(run.checkpoint, path)


def train_reader(run, path):
    from models.training import reader, reader_batches, reader_data

    shard = reader_data.stack_examples([reader_data.make_example(Chance(0), drawn_script, [], {"used": 1}, wear=0)])
    reader.train(reader_batches.Store(shard, lambda _number: shard, 2, run), 1, run)
    reader.publish(run.checkpoint, 1, path)


def train_small(run, path):
    from models.training import small

    small.train(small.generate(0, drawn_script), run)
    small.publish(run.checkpoint, path)


def train_ruling(run, path):
    from models.training import ruling

    examples = [boards.generate_practice(Chance(0), drawn_script).store(Chance(0))]
    ruling.train(examples, examples, examples, run)
    ruling.publish(run.checkpoint, path)


def train_styles(run, path):
    from models.training import styles

    styles.train([styles.generate(0)], run)
    styles.publish(run.checkpoint, path)


def run_network(path, batch):
    network = cv2.dnn.readNetFromONNX(str(path))
    network.setInput(batch)
    return network.forward()


def make_input(path):
    """A random input for a network, in which an axis of any length has one that all the networks take."""
    import onnx

    axes = onnx.load(path).graph.input[0].type.tensor_type.shape.dim
    return np.random.default_rng(0).random([axis.dim_value or 65 for axis in axes], np.float32)


@pytest.mark.parametrize("train", [train_finder, train_reader, train_small, train_ruling, train_styles])
def test_a_stage_makes_a_network_that_can_stand_in_for_the_shipped_one(train, tmp_path):
    import torch

    from models.training.fitting import Run

    torch.set_num_threads(1)
    name = train.__name__.removeprefix("train_")
    shipped, rebuilt = ROOT / "models" / f"{name}.onnx", tmp_path / f"{name}.onnx"
    train(Run(steps=2, batch=8, checkpoint=tmp_path / "checkpoint.pt"), rebuilt)
    torch.set_flush_denormal(False)  # Training sets this for the whole process.
    batch = make_input(shipped)
    output = run_network(rebuilt, batch)
    assert output.shape == run_network(shipped, batch).shape
    assert np.isfinite(output).all() and output.std() > 0


@pytest.mark.parametrize(("side", "stride"), [(4, 1), (7, 2), (8, 2)])
def test_a_convolution_gives_the_same_output_as_a_matrix_product(side, stride, tmp_path):
    import onnx
    import torch

    from models.training.exporting import export, multiply_small_maps

    torch.manual_seed(0)
    layer, maps, path = torch.nn.Conv2d(3, 5, 3, stride, 1), torch.randn(6, 3, side, side), tmp_path / "layer.onnx"
    export(torch.nn.Sequential(layer, torch.nn.ReLU()), maps[:2], path, {0: "count"})
    multiply_small_maps(path)
    assert "Conv" not in [node.op_type for node in onnx.load(path).graph.node]
    assert np.allclose(run_network(path, maps.numpy()), layer(maps).relu().detach().numpy(), atol=1e-5)
